// The only file here that reaches into src/. `npm run fixtures:release` swaps it for one that suits the release.
import { Packer } from "../../src/protocol/pack.ts";

export { unpack } from "../../src/protocol/unpack.ts";
export const pack = (events, from, now) => new Packer().pack(events, from, now);
