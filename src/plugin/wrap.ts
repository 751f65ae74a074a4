type Method = (...args: never[]) => unknown;
type Call<M extends Method> = (...args: Parameters<M>) => ReturnType<M>;

/**
 * Puts `around` in the place of a method, on one object. An inherited method is looked up at each call, because
 * `simulateLatency` and @colyseus/testing replace methods on prototypes. A stub that lacks the method is left alone.
 */
export function wrap<Name extends string, Target extends Record<Name, Method>>(
  target: Target,
  name: Name,
  around: (original: Call<Target[Name]>, ...args: Parameters<Target[Name]>) => ReturnType<Target[Name]>,
): void {
  if (typeof target[name] !== "function") return;
  const holder = (
    Object.hasOwn(target, name) ? { [name]: target[name] } : Object.getPrototypeOf(target)
  ) as Target;
  const original: Call<Target[Name]> = (...args) =>
    Reflect.apply(holder[name], target, args) as ReturnType<Target[Name]>;
  const wrapper: Call<Target[Name]> = (...args) => around(original, ...args);
  Object.assign(target, { [name]: wrapper });
}
