// Serves hosts in turn, so that a host with many jobs, or with slow ones, keeps no other waiting.

export class HostQueue {
  /** The ids that wait for each host, in order. */
  private readonly waiting = new Map<string, Set<string>>();
  /** The id that each busy host is at work on. */
  private readonly busy = new Map<string, string>();
  private readonly lastTurn = new Map<string, number>();
  private readonly known = new Set<string>();
  private turns = 0;

  get busyCount(): number {
    return this.busy.size;
  }

  /** Whether a job is waiting or under way. */
  has(id: string): boolean {
    return this.known.has(id);
  }

  add(id: string, host: string): void {
    if (this.has(id)) return;
    this.known.add(id);
    this.waiting.set(host, (this.waiting.get(host) ?? new Set<string>()).add(id));
  }

  /** Returns the next job of the idle host that was served longest ago. The host is busy until `release`. */
  take(): { id: string; host: string } | undefined {
    let next: { id: string; host: string; turn: number } | undefined;
    for (const [host, [id]] of this.waiting) {
      const turn = this.lastTurn.get(host) ?? 0;
      if (!this.busy.has(host) && (!next || turn < next.turn)) next = { id, host, turn };
      if (next?.turn === 0) break;
    }
    if (!next) return undefined;
    const { id, host } = next;
    const ids = this.waiting.get(host);
    if (ids?.delete(id) && ids.size === 0) this.waiting.delete(host);
    this.busy.set(host, id);
    this.lastTurn.set(host, ++this.turns);
    return { id, host };
  }

  release(host: string): void {
    this.known.delete(this.busy.get(host) ?? '');
    this.busy.delete(host);
  }
}
