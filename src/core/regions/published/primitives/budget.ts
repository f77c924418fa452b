// Several methods are quadratic or worse. Counting their work, instead of timing it, gives the same answer on any machine.

/** A step is about one table cell of an edit distance, so this is a few seconds in all. */
const USUAL_STEPS = 400_000_000;

export class OverBudget extends Error {}

export class Budget {
  constructor(private left = USUAL_STEPS) {}

  spend(steps: number): void {
    if ((this.left -= steps) < 0) throw new OverBudget();
  }
}

/** What it costs to visit a node or compare two small things, in those steps. */
export const VISIT = 20;
