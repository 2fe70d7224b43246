import { behavesAsMachine } from "./behaviour.ts";
import { localMachine } from "./far.ts";

behavesAsMachine(localMachine);
