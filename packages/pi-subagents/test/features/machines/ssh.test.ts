import { describe } from "vitest";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { behavesAsMachine, runsCommands } from "./behaviour.ts";
import { sshMachine } from "./far.ts";

runsCommands(sshMachine);
describe("in every other way", SLOW, () => behavesAsMachine(sshMachine));
