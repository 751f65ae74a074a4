// ESLint rules that keep the client running where Colyseus's SDK runs: in Cocos Creator, which builds with Babel's
// loose mode, and in mini-game runtimes, which lack much that came after ES2017. Both rules need type information.

/** TypeScript's declarations of ES2018 and later. */
const NEWER_LIB = /\/lib\.es(20(1[89]|[2-9]\d)|next)\b/;

function rule(message, listeners) {
  return {
    meta: { type: "problem", schema: [], messages: { message } },
    create(context) {
      const services = context.sourceCode.parserServices;
      return listeners(services, (node) => context.report({ node, messageId: "message" }));
    },
  };
}

const noIterableAsArray = rule(
  "Babel's loose mode spreads and destructures only arrays. Wrap this in `Array.from`.",
  (services, report) => {
    const checker = services.program.getTypeChecker();
    const isArray = (declared) => {
      const type = checker.getBaseConstraintOfType(declared) ?? declared;
      if (type.isUnion()) return type.types.every(isArray);
      return [type, ...(type.getBaseTypes() ?? [])].some(
        (candidate) => checker.isArrayType(candidate) || checker.isTupleType(candidate),
      );
    };
    const check = (node) => isArray(services.getTypeAtLocation(node)) || report(node);
    return {
      ":not(ObjectExpression) > SpreadElement": ({ argument }) => check(argument),
      // The type of a pattern is that of the value that it takes apart, except in an assignment.
      ArrayPattern: (node) => check(node.parent.type === "AssignmentExpression" ? node.parent.right : node),
    };
  },
);

const noNewerMethods = rule(
  "Mini-game runtimes may lack this, because it is newer than ES2017.",
  (services, report) => ({
    "MemberExpression[computed=false]"({ property }) {
      const declarations = services.getSymbolAtLocation(property)?.declarations ?? [];
      const isNewer = (declaration) => NEWER_LIB.test(declaration.getSourceFile().fileName);
      // Node's types declare some of the newer methods again.
      const ofLanguage = declarations.filter((node) => !node.getSourceFile().fileName.includes("/@types/"));
      if (ofLanguage.length > 0 && ofLanguage.every(isNewer)) report(property);
    },
  }),
);

export default { rules: { "no-iterable-as-array": noIterableAsArray, "no-newer-methods": noNewerMethods } };
