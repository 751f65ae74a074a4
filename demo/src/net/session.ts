import { Client, CloseCode, MatchMakeError, type Room } from "@colyseus/sdk";
import { showBanner } from "../ui/banner.ts";
import { Silence } from "./silence.ts";

const RETRY_MS = 1000;
/** A room that has gone is usually replaced at the first try. */
const REJOIN_MS = 100;
/** A server that hangs closes nothing and refuses nothing. Every room patches many times a second, so silence tells. */
const SILENCE_MS = { warn: 2500, drop: 6000, giveUpJoining: 15_000 };
const UNREACHABLE = "The server is unreachable. Trying again…";

/**
 * Stays in a room until the function that it returns is called. After a drop the SDK tries to take the same
 * seat again, unless `use` turns that off; if it fails, as after a server restart, this joins afresh. `use` is called for each room, and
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
      room = await withinTime(join(client), () => isWanted && showBanner(UNREACHABLE));
    } catch (error) {
      return retry(isRefusal(error) ? `The server refused: ${error.message}` : UNREACHABLE);
    }
    if (!isWanted) return abandon(room);

    showBanner();
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: RETRY_MS, maxRetries: 20 });
    const cleanUps = [use(room), watchSilence(room)];
    const cleanUp = () => cleanUps.splice(0).forEach((run) => run());
    room.onDrop(() => isWanted && showBanner(UNREACHABLE));
    room.onReconnect(() => (isWanted ? showBanner() : abandon(room)));
    room.onLeave(() => {
      leave = () => {};
      cleanUp();
      retry(UNREACHABLE, REJOIN_MS);
    });
    leave = () => {
      cleanUp();
      abandon(room);
    };
  }

  function retry(problem: string, afterMs = RETRY_MS): void {
    if (!isWanted) return;
    showBanner(problem);
    setTimeout(() => void connect(), afterMs);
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

/** Calls `warn` while a join goes unanswered, and rejects in the end. A room that comes after that is left at once. */
function withinTime<Joined extends Room>(joining: Promise<Joined>, warn: () => void): Promise<Joined> {
  return new Promise((resolve, reject) => {
    const silence = new Silence((ms) => {
      if (ms >= SILENCE_MS.warn) warn();
      if (ms < SILENCE_MS.giveUpJoining) return;
      silence.stop();
      joining.then(abandon, () => {});
      reject(new Error("The server did not answer."));
    });
    joining.finally(() => silence.stop()).then(resolve, reject);
  });
}

/** Call it after `delayTraffic`: it then hears messages as they arrive, and takes no simulated stall for a hang. */
function watchSilence({ connection }: Room): () => void {
  let hasWarned = false;
  const silence = new Silence((ms) => {
    if (!connection.isOpen) return silence.restart();
    hasWarned = ms >= SILENCE_MS.warn;
    if (hasWarned) showBanner(UNREACHABLE);
    if (ms >= SILENCE_MS.drop) connection.close(CloseCode.MAY_TRY_RECONNECT);
  });
  const { onmessage } = connection.events;
  connection.events.onmessage = (event: unknown) => {
    if (hasWarned) showBanner();
    hasWarned = false;
    silence.restart();
    onmessage?.(event);
  };
  return () => {
    hasWarned = false;
    silence.stop();
  };
}
