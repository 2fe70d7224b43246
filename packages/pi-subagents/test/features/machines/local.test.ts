import { behavesAsMachine, runsCommands } from "./behaviour.ts";
import { localMachine } from "./far.ts";

runsCommands(localMachine);
behavesAsMachine(localMachine);
