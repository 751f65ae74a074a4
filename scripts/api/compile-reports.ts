import { resolve } from "node:path";
import ts from "typescript";

type Version = "released" | "today";

/** The declarations of two reports, in one program, so that their types can be compared. */
export interface Reports {
  readonly checker: ts.TypeChecker;
  /** By name, what the namespace of an entry point exports. */
  exportsOf(version: Version, entry: string): Map<string, ts.Symbol>;
  /** False for what comes from Colyseus, Node or the language. */
  declares(symbol: ts.Symbol): boolean;
}

const OPTIONS = { module: ts.ModuleKind.NodeNext, strict: true, types: ["node"] };

/** Parsing the dependencies takes most of the time, so programs share them. */
const parsed = new Map<string, ts.SourceFile | undefined>();

export function compileReports(released: string, today: string): Reports {
  // They are never written. They stand in the project so that their imports resolve.
  const fileOf = (version: Version, text: string) =>
    ts.createSourceFile(
      resolve(`${version}.d.ts`).replaceAll("\\", "/"),
      withTypeof(text),
      { languageVersion: ts.ScriptTarget.Latest, impliedNodeFormat: ts.ModuleKind.ESNext },
      true,
    );
  const files = { released: fileOf("released", released), today: fileOf("today", today) };
  const ours = Object.values(files);

  const disk = ts.createCompilerHost(OPTIONS);
  const getSourceFile: typeof disk.getSourceFile = (name, options) => {
    const report = ours.find(({ fileName }) => fileName === name);
    if (!report && !parsed.has(name)) parsed.set(name, disk.getSourceFile(name, options));
    return report ?? parsed.get(name);
  };
  const names = ours.map(({ fileName }) => fileName);
  const program = ts.createProgram(names, OPTIONS, { ...disk, getSourceFile });
  const checker = program.getTypeChecker();

  // A name that did not resolve would be `any`, which is compatible with everything.
  const unresolved = ours.flatMap((file) => program.getSemanticDiagnostics(file)).filter(isUnresolved);
  if (unresolved.length > 0) throw new Error(ts.formatDiagnostics(unresolved, disk));

  const exportsOf = (module: ts.Symbol | undefined) =>
    new Map(
      (module ? checker.getExportsOfModule(module) : []).map((symbol) => [
        symbol.name,
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      ]),
    );
  return {
    checker,
    exportsOf: (version, entry) =>
      exportsOf(exportsOf(checker.getSymbolAtLocation(files[version])).get(entry)),
    declares: ({ declarations = [] }) =>
      declarations.length === 0 || declarations.some((node) => ours.includes(node.getSourceFile())),
  };
}

/** API Extractor drops the `typeof` from `typeof import(...).Schema`, the base class of a schema. */
function withTypeof(declarations: string): string {
  return declarations.replaceAll(",\n  Schema\n>;", ",\n  typeof Schema\n>;");
}

/** "Cannot find name", "has no exported member", "Cannot find module" and "does not satisfy the constraint". */
function isUnresolved({ code }: ts.Diagnostic): boolean {
  return [2304, 2305, 2307, 2344].includes(code);
}
