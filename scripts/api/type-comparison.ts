import ts from "typescript";
import { compileReports, type Reports } from "./compile-reports.ts";

// Assignability alone would not do. It lets an optional option vanish and a method's parameter narrow, and it
// refuses a new event or motion, which a release may add. So this walks both types side by side.

/** Whether a game gives values of a type to the library, or takes them from it. */
type Flow = "given" | "taken";

/** The exported types that a game writes. It reads all the others. */
const GIVEN = /(Options|Definition|Order|Policy)$/;

const ENTRY_POINTS = ["server", "client", "schema"];

/** Each export of the `released` declarations that a game could no longer use as it did, with the cause. */
export function brokenDeclarations(released: string, today: string): string[] {
  const reports = compileReports(released, today);
  const comparison = new Comparison(reports);
  const problems = ENTRY_POINTS.flatMap((entry) => {
    const after = reports.exportsOf("today", entry);
    return [...reports.exportsOf("released", entry)].flatMap(([name, symbol]) =>
      within(`${entry}.${name}`, after.has(name) ? comparison.exports(symbol, after.get(name)!) : [GONE]),
    );
  });
  return [...new Set(problems)];
}

// A problem is the rest of a path and then its cause, such as ".limits.units is gone".
const GONE = " is gone";
const within = (path: string, problems: string[]) => problems.map((problem) => path + problem);
const fewest = (attempts: string[][]) => attempts.toSorted((a, b) => a.length - b.length)[0];
const isOptional = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
const isObject = (type: ts.Type) => (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;

class Comparison {
  readonly #reports: Reports;
  readonly #checker: ts.TypeChecker;
  readonly #known = { given: new Map(), taken: new Map() } as Record<
    Flow,
    Map<ts.Type, Map<ts.Type, string[]>>
  >;

  constructor(reports: Reports) {
    this.#reports = reports;
    this.#checker = reports.checker;
  }

  /** An export may be a value, a type or both. */
  exports(before: ts.Symbol, after: ts.Symbol): string[] {
    const checker = this.#checker;
    const problems = [];
    if (before.flags & ts.SymbolFlags.Value) {
      if (!(after.flags & ts.SymbolFlags.Value)) return [" is no longer a value"];
      problems.push(...this.#types(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(after), "taken"));
    }
    if (before.flags & ts.SymbolFlags.Type) {
      if (!(after.flags & ts.SymbolFlags.Type)) return [" is no longer a type"];
      const flow = GIVEN.test(before.name) ? "given" : "taken";
      problems.push(
        ...brokenTypeParameters(before.declarations!, after.declarations!),
        ...this.#types(checker.getDeclaredTypeOfSymbol(before), checker.getDeclaredTypeOfSymbol(after), flow),
      );
    }
    return problems;
  }

  #types(before: ts.Type, after: ts.Type, flow: Flow): string[] {
    if (before === after) return [];
    const known = this.#known[flow].get(before) ?? new Map<ts.Type, string[]>();
    this.#known[flow].set(before, known);
    if (!known.has(after)) {
      // A type that contains itself meets this entry on the way down.
      known.set(after, []);
      known.set(after, this.#unions(this.#cases(before), this.#cases(after), flow));
    }
    return known.get(after)!;
  }

  /** The members of a union, or the type alone. A type parameter stands for its constraint. */
  #cases(type: ts.Type): ts.Type[] {
    if (type.isUnion()) return type.types.flatMap((member) => this.#cases(member));
    if (!(type.flags & ts.TypeFlags.Instantiable)) return [type];
    const constraint = this.#checker.getBaseConstraintOfType(type) ?? this.#checker.getUnknownType();
    return constraint === type ? [type] : this.#cases(constraint);
  }

  /** Every case must still be there. What a game takes may gain names and objects, but not `undefined`, say. */
  #unions(before: ts.Type[], after: ts.Type[], flow: Flow): string[] {
    const problems = before.flatMap((type) =>
      this.#isPrimitive(type) ? this.#primitive(type, after, flow) : this.#object(type, after, flow),
    );
    if (flow === "given") return problems;
    const widened = (type: ts.Type) => this.#checker.getBaseTypeOfLiteralType(type);
    const isFamiliar = (type: ts.Type) =>
      this.#isPrimitive(type)
        ? before.some((old) => this.#checker.isTypeAssignableTo(type, widened(old)))
        : before.some((old) => !this.#isPrimitive(old));
    const strangers = after.filter((type) => !isFamiliar(type));
    return [...problems, ...strangers.map((type) => ` may now be ${this.#checker.typeToString(type)}`)];
  }

  #isPrimitive(type: ts.Type): boolean {
    return type.isIntersection() ? type.types.some((part) => !isObject(part)) : !isObject(type);
  }

  #primitive(before: ts.Type, after: ts.Type[], flow: Flow): string[] {
    const checker = this.#checker;
    if (after.some((type) => checker.isTypeAssignableTo(before, type))) return [];
    // A game that was ready for a missing value is ready for one that is always there.
    if (flow === "taken" && before.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Void)) return [];
    return [` can no longer be ${checker.typeToString(before)}`];
  }

  /** One of the cases in `after` must carry on from `before`. */
  #object(before: ts.Type, after: ts.Type[], flow: Flow): string[] {
    if (flow === "given" && after.some((type) => type.flags & ts.TypeFlags.Unknown)) return [];
    const candidates = after.filter((type) => !this.#isPrimitive(type));
    const closest = (tag?: Tag) =>
      fewest(candidates.map((type) => this.#members(before, type, flow, tag))) ?? [" is no longer an object"];
    const problems = closest();
    if (problems.length === 0 || candidates.length < 2) return problems;

    // `{ motion: "a" | "b" }` may have been split into `{ motion: "a" } | { motion: "b" }`.
    const wasSplit = this.#checker.getPropertiesOfType(before).some((property) => {
      const values = this.#cases(this.#checker.getTypeOfSymbol(property));
      return values.every((value) => value.isStringLiteral() && closest({ property, value }).length === 0);
    });
    return wasSplit ? [] : problems;
  }

  #members(before: ts.Type, after: ts.Type, flow: Flow, tag?: Tag): string[] {
    const checker = this.#checker;
    if (before === after) return [];
    // Arrays, promises, maps and the like are not ours to change, but what they hold is.
    if (before.symbol && before.symbol === after.symbol && !this.#reports.declares(before.symbol)) {
      const [olds, news] = [before, after].map((type) => checker.getTypeArguments(type as ts.TypeReference));
      if (olds!.length > 0) return olds!.flatMap((type, i) => this.#types(type, news![i]!, flow));
    }
    const [oldItem, newItem] = [before, after].map((type) => type.getStringIndexType());
    return [
      ...this.#properties(before, after, flow, tag),
      ...this.#overloads(before.getCallSignatures(), after.getCallSignatures(), flow),
      ...this.#overloads(before.getConstructSignatures(), after.getConstructSignatures(), flow),
      ...(oldItem ? within("[key]", newItem ? this.#types(oldItem, newItem, flow) : [GONE]) : []),
    ];
  }

  #properties(before: ts.Type, after: ts.Type, flow: Flow, tag?: Tag): string[] {
    const checker = this.#checker;
    const added = new Map(checker.getPropertiesOfType(after).map((symbol) => [symbol.name, symbol]));
    const problems = checker.getPropertiesOfType(before).flatMap((old) => {
      const now = added.get(old.name);
      added.delete(old.name);
      const type = old === tag?.property ? tag.value : checker.getTypeOfSymbol(old);
      return within(`.${old.name}`, now ? this.#property(old, type, now, flow) : [GONE]);
    });
    const demanded = flow === "given" ? [...added.values()].filter((symbol) => !isOptional(symbol)) : [];
    return [...problems, ...demanded.map(({ name }) => `.${name} is new, and required`)];
  }

  #property(before: ts.Symbol, type: ts.Type, after: ts.Symbol, flow: Flow): string[] {
    // A class's `prototype` has `any` for each type parameter. Its instances are compared on their own.
    if (!this.#reports.declares(before) || before.flags & ts.SymbolFlags.Prototype) return [];
    if (flow === "given" && isOptional(before) && !isOptional(after)) return [" is now required"];
    if (flow === "taken" && !isOptional(before) && isOptional(after)) return [" may now be missing"];
    if (flow === "taken" && isReadonly(after) && !isReadonly(before)) return [" is now read-only"];
    if (isHidden(after) && !isHidden(before)) return [" is no longer public"];
    return this.#types(type, this.#checker.getTypeOfSymbol(after), flow);
  }

  #overloads(before: readonly ts.Signature[], after: readonly ts.Signature[], flow: Flow): string[] {
    return before.flatMap(
      (old) => fewest(after.map((now) => this.#signature(old, now, flow))) ?? [" can no longer be called"],
    );
  }

  /** Arguments flow against their function: a game takes the arguments of a hook that it gives. */
  #signature(before: ts.Signature, after: ts.Signature, flow: Flow): string[] {
    const checker = this.#checker;
    const against = flow === "given" ? "taken" : "given";
    const problems = before.parameters.flatMap((old, i) => {
      const now = after.parameters[i];
      const types = (now: ts.Symbol) =>
        this.#types(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now), against);
      return within(`(${old.name})`, now ? types(now) : [GONE]);
    });
    const required = ({ parameters }: ts.Signature) =>
      parameters.filter(({ valueDeclaration: node }) => node && ts.isParameter(node) && isRequired(node))
        .length;
    if (flow === "taken" && required(after) > required(before)) problems.push(" needs more arguments");
    if (before.declaration && after.declaration) {
      problems.push(...brokenTypeParameters([before.declaration], [after.declaration]));
    }
    const result = before.getReturnType();
    if (flow === "taken" && result.flags & ts.TypeFlags.Void) return problems;
    return [...problems, ...within("()", this.#types(result, after.getReturnType(), flow))];
  }
}

/** One value of a property whose type is a union of names. */
interface Tag {
  readonly property: ts.Symbol;
  readonly value: ts.Type;
}

function isRequired(parameter: ts.ParameterDeclaration): boolean {
  return !parameter.questionToken && !parameter.dotDotDotToken;
}

function hasModifier({ valueDeclaration }: ts.Symbol, flags: ts.ModifierFlags): boolean {
  return valueDeclaration !== undefined && (ts.getCombinedModifierFlags(valueDeclaration) & flags) !== 0;
}

function isHidden(symbol: ts.Symbol): boolean {
  return hasModifier(symbol, ts.ModifierFlags.NonPublicAccessibilityModifier);
}

function isReadonly(symbol: ts.Symbol): boolean {
  const isGetterOnly = (symbol.flags & ts.SymbolFlags.Accessor) === ts.SymbolFlags.GetAccessor;
  return isGetterOnly || hasModifier(symbol, ts.ModifierFlags.Readonly);
}

/** Any list of type arguments that a game wrote must still be of a valid length. */
function brokenTypeParameters(before: ts.Declaration[], after: ts.Declaration[]): string[] {
  const [olds, news] = [before, after].map((declarations) =>
    declarations.flatMap((node) => (node as ts.InterfaceDeclaration).typeParameters ?? []),
  );
  const required = (list: ts.TypeParameterDeclaration[]) => list.filter((node) => !node.default).length;
  if (news!.length < olds!.length) return [" has lost a type parameter"];
  // Nobody wrote type arguments for a function that had none, and the new ones are inferred.
  if (olds!.length === 0 && ts.isFunctionLike(before[0])) return [];
  return required(news!) > required(olds!) ? [" needs more type arguments"] : [];
}
