import { Client, CloseCode, MatchMakeError, type Room } from "@colyseus/sdk";
import { showBanner } from "../ui/banner.ts";

const RETRY_MS = 1000;
/** Every room patches many times a second, so a silence this long is a connection that died unclosed. */
const SILENCE_MS = 5000;
const UNREACHABLE = "The server is unreachable. Trying again…";

/**
 * Stays in a room until the function that it returns is called. After a drop the SDK tries to take the same
 * seat again; if that fails, as after a server restart, this joins afresh. `use` is called for each room, and
 * returns what to do once that room is gone.
 */
export function stayJoined<State>(
  join: (client: Client) => Promise<Room<unknown, State>>,
  use: (room: Room<unknown, State>) => () => void,
): () => void {
  const client = new Client(location.origin);
  let isWanted = true;
  let leave = () => {};

  async function connect(): Promise<void> {
    if (!isWanted) return;
    let room: Room<unknown, State>;
    try {
      room = await join(client);
    } catch (error) {
      return retry(isRefusal(error) ? `The server refused: ${error.message}` : UNREACHABLE);
    }
    if (!isWanted) return abandon(room);

    showBanner();
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: RETRY_MS, maxRetries: 20 });
    const cleanUps = [use(room), dropWhenSilent(room)];
    const cleanUp = () => cleanUps.splice(0).forEach((run) => run());
    room.onDrop(() => isWanted && showBanner(UNREACHABLE));
    room.onReconnect(() => (isWanted ? showBanner() : abandon(room)));
    room.onLeave(() => {
      leave = () => {};
      cleanUp();
      retry(UNREACHABLE);
    });
    leave = () => {
      cleanUp();
      abandon(room);
    };
  }

  function retry(problem: string): void {
    if (!isWanted) return;
    showBanner(problem);
    setTimeout(() => void connect(), RETRY_MS);
  }

  void connect();
  return () => {
    if (!isWanted) return;
    isWanted = false;
    showBanner();
    leave();
  };
}

/** Colyseus numbers its own refusals from 520; anything else came from the network or a proxy. */
function isRefusal(error: unknown): error is MatchMakeError {
  return error instanceof MatchMakeError && error.code >= 520;
}

function abandon(room: Room): void {
  room.reconnection.enabled = false;
  if (room.connection.isOpen) void room.leave();
}

function dropWhenSilent(room: Room): () => void {
  let silentMs = 0;
  room.onStateChange(() => (silentMs = 0));
  // It counts ticks, not elapsed time, so that a page that was frozen does not blame the server.
  const timer = setInterval(() => {
    silentMs = room.connection.isOpen ? silentMs + RETRY_MS : 0;
    if (silentMs > SILENCE_MS) room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  }, RETRY_MS);
  return () => clearInterval(timer);
}
