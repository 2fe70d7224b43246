// What a feature's entry gives the wiring. Every member is optional.
import type { ChildPart } from "../child/parts.ts";
import type { ConfigPart } from "../config/parts.ts";
import type { KernelPart } from "../kernel/kernel.ts";
import type { DoctorPart } from "../pi/doctor.ts";

export interface Feature extends ConfigPart, KernelPart, DoctorPart, ChildPart {}
