import { behavesAsMachine } from "./behaviour.ts";
import { sshMachine } from "./far.ts";

behavesAsMachine(sshMachine);
