import { Client } from "./engine.js";
import { connect } from "./wasm.js";

export const createEngine = () => new Client(connect);
