import { z } from "zod";

const PORT_RULE = "must be a whole number from 0 to 65535";
const ALL_INTERFACES = ["0.0.0.0", "::"];

const format = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: z
    .string()
    .regex(/^\d+$/, PORT_RULE)
    .transform(Number)
    .pipe(z.number().max(65_535, PORT_RULE))
    .default(2567),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, hostname: /./, error: "must look like redis://host:6379" })
    .optional(),
  PUBLIC_ADDRESS: z
    .string()
    .refine(
      (address) => !address.includes("://") && URL.canParse(`ws://${address}`),
      "must look like example.com:2567 or example.com/path, with no scheme",
    )
    // The SDK appends a slash of its own.
    .transform((address) => address.replace(/\/+$/, ""))
    .optional(),
});

export interface Settings {
  readonly host: string;
  /** 0 picks a free port. */
  readonly port: number;
  /** Processes with the same Redis share their rooms. */
  readonly redisUrl?: string;
  /** Where browsers reach this very process, whichever process they asked for a seat. */
  readonly publicAddress?: string;
}

/** An empty variable counts as unset. Throws, with one line for the operator, if one is bad. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = format.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
  );
  // The value is not repeated, because REDIS_URL may hold a password.
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(" "));

  const { HOST: host, PORT: port, REDIS_URL: redisUrl, PUBLIC_ADDRESS: publicAddress } = data;
  if (!redisUrl || publicAddress) return { host, port, redisUrl, publicAddress };
  if (port === 0 || ALL_INTERFACES.includes(host)) {
    throw new Error(
      `With REDIS_URL, set PUBLIC_ADDRESS to where browsers reach this process; they cannot use ${addressOf(host, port)}.`,
    );
  }
  return { host, port, redisUrl, publicAddress: addressOf(host, port) };
}

/** As it is written in a URL. */
export function addressOf(host: string, port: number): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
