// Works out the type of the attacks' `data`. TypeScript would infer it from the first definition alone, and then refuse
// any other whose `data` differs. So `D` is inferred as the union of the whole definitions, and `data` is read from that.

/** Lets TypeScript infer `D` from the values of `attacks`. It demands nothing, so a misspelt field is still an error. */
export type InferDefinitions<D> = [D] extends [unknown] ? unknown : { readonly [name: string]: D };

/** The `data` of the definitions `D`. A game that writes the type arguments itself gives the type of `data` as `D`. */
export type DataOf<D> = [D] extends [{ readonly kind: string; readonly windupMs: unknown }]
  ? [DataField<D>] extends [never]
    ? unknown
    : WithEveryKey<DataField<D>>
  : D;

type DataField<D> = D extends unknown
  ? "data" extends keyof D
    ? Exclude<D["data"], undefined>
    : never
  : never;

/** Gives each member of a union the keys of the others as optional, so that a hook can read `data?.mana`. */
type WithEveryKey<T, All = T> = T extends object
  ? T & { readonly [K in Exclude<KeysOf<All>, keyof T>]?: undefined }
  : T;

type KeysOf<T> = T extends object ? keyof T : never;
