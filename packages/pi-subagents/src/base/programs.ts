// Finds a program without running it.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const pathFolders = (): string[] => (process.env.PATH ?? "").replaceAll('"', "").split(delimiter);

/** Where Pi's commands look for programs. Pi keeps the ripgrep that it downloads in its agent folder. */
export const programFolders = (agentDir: string): string[] =>
  [...pathFolders(), join(agentDir, "bin")].filter((folder) => isAbsolute(folder));

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A relative folder, such as `.` on PATH, is passed over, or a project could supply the program. */
export const findProgram = (name: string, folders = pathFolders()): string | undefined =>
  folders.map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name)).find(isProgram);
