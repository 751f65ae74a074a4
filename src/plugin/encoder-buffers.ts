import type { SerializerInternals } from "./internals.ts";
import { wrap } from "./wrap.ts";

/**
 * Makes one room's buffers grow with its state. They start at 16 KB, and with a `StateView` Colyseus silently cuts off
 * a full state, or a view's new entries, that do not fit.
 */
export function growBuffersAsNeeded(serializer: SerializerInternals): void {
  const { encoder } = serializer;

  // Colyseus's own version logs a warning and does not tell the serializer, which goes on reading the old buffer.
  encoder._resizeBuffer = (buffer, neededLength) => {
    const grown = new Uint8Array(2 * neededLength);
    grown.set(buffer);
    if (buffer === encoder.sharedBuffer) encoder.sharedBuffer = grown;
    if (buffer === serializer.fullEncodeBuffer) serializer.fullEncodeBuffer = grown;
    return grown;
  };

  // `encodeView` cannot start again after an overflow, because it clears the view's changes. So they are kept for it.
  wrap(encoder, "encodeView", (encodeView, view, sharedOffset, it) => {
    const { changes } = view;
    if (changes.size === 0) return encodeView(view, sharedOffset, it);
    const start = it.offset;
    changes.clear = keepChanges;
    try {
      for (;;) {
        const capacity = encoder.sharedBuffer.length;
        const patch = encodeView(view, sharedOffset, it);
        if (it.offset <= capacity) return patch;
        it.offset = start;
      }
    } finally {
      Reflect.deleteProperty(changes, "clear");
      changes.clear();
    }
  });
}

function keepChanges(): void {}
