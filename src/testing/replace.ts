/** Puts a value in the place of an object's property. Returns the function that puts back what was there. */
export function replace(target: object, name: string, value: unknown): () => void {
  const before = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, { value, configurable: true, writable: true });
  return () =>
    void (before ? Object.defineProperty(target, name, before) : Reflect.deleteProperty(target, name));
}
