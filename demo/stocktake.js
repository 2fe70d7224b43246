export const meta = {
  name: "stocktake",
  description: "Counts the tests, with an agent for each folder of them",
  phases: [{ title: "Find" }, { title: "Count" }],
};

phase("Find");
const folders = (await agent("List the folders of tests", { label: "finder" })).split("\n");
log(`${folders.length} folders to count`);

phase("Count");
const answers = await pipeline(folders, (folder) => agent(`Measure the tests in ${folder}`, { label: "counter" }));
if (answers.includes(null)) throw new Error("A folder was not counted.");

const sum = (pattern) => answers.reduce((total, answer) => total + Number(pattern.exec(answer)[1]), 0);
return `The tests have ${sum(/(\d+) lines/)} lines in ${sum(/(\d+) file/)} files.`;
