const PLACEHOLDER = /^(|default|inherit|auto|none|null|nil|undefined|unset|n\/a|-)$/i;

/**
 * Whether a model wrote this only because it had to fill in the field. Where the field names something, such as a role
 * or a model, look for one of that name first.
 */
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text.trim());

/** Whether a field that could pick out some agents asks for all of them. */
export const meansEveryAgent = (text: string): boolean => isPlaceholder(text) || /^(all|\*|\.|\/)$/i.test(text.trim());
