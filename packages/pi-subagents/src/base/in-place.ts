/** Gives `target` exactly the fields of `source`, for an object that somebody else holds and goes on to use. */
export function replaceFields(target: object, source: object): void {
  if (target === source) return;
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
  Object.assign(target, source);
}
