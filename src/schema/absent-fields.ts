import {
  $changes,
  $refId,
  $values,
  OPERATION,
  encode,
  type ChangeTree,
  type Schema,
  type StateView,
} from "@colyseus/schema";
import type { CombatState } from "./combat-state.ts";
import { fieldsOf } from "./views.ts";

/** In Colyseus's encoding, this byte and a reference id select the instance that the next operations apply to. */
const SELECT_INSTANCE = 255;

/**
 * Colyseus decodes a reconnecting client's full state into the objects that the client already has, and leaves alone
 * each field that the full state does not mention. A field that became undefined during the drop would keep its old
 * value for good. This returns the full state with a deletion appended for each such field in the fight.
 */
export function withAbsentFields(fullState: Uint8Array, state: CombatState, view?: StateView): Uint8Array {
  const deletions: number[] = [];
  const scratch = new Uint8Array(9);

  const visit = (tree: ChangeTree): void => {
    if (tree.isFiltered && !view?.isChangeTreeVisible(tree)) return;
    const instance = tree.ref as Schema;
    // Collections have no fields, and Colyseus removes their stale entries itself.
    const absent = fieldsOf(instance.constructor)
      .filter(({ index, tag }) => !isGranted(view, tree, tag) || (instance[$values][index] ?? null) === null)
      .map(({ index }) => index);
    if (absent.length > 0) {
      const end = { offset: 0 };
      encode.number(scratch, instance[$refId]!, end);
      deletions.push(SELECT_INSTANCE, ...scratch.subarray(0, end.offset));
      for (const index of absent) deletions.push(index | OPERATION.DELETE);
    }
    tree.forEachChild((child, index: number) => absent.includes(index) || visit(child));
  };
  if (state[$changes]!.root) visit(state[$changes]!);

  const bytes = new Uint8Array(fullState.length + deletions.length);
  bytes.set(fullState);
  bytes.set(deletions, fullState.length);
  return bytes;
}

/** A field that the view may not see is deleted whatever its value, so that the deletion tells nothing about it. */
function isGranted(view: StateView | undefined, tree: ChangeTree, tag: number | undefined): boolean {
  if (tag === undefined) return true;
  return view !== undefined && (tag < 0 ? view.isChangeTreeVisible(tree) : view.hasTagOnTree(tree, tag));
}
