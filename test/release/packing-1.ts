// The only file here that reaches into src/. `npm run fixtures:release` swaps it for one that suits the release.
import { Packer } from "../../src/protocol/packing/v1/pack.ts";

export { unpack } from "../../src/protocol/packing/v1/unpack.ts";
export const pack = (events, from, now) => new Packer().pack(events, from, now);
