// Without the global, the SDK uses `ws`, which costs less for each message and so leaves room for more bots.
Reflect.deleteProperty(globalThis, "WebSocket");
export const { Client } = await import("@colyseus/sdk");
