// What players ask for beside their moves, and who must agree.

import type { Seat } from "../table.ts";

/** Giving up, or offering a tie that all others must accept. */
export type Request = "resign" | "draw";

/** An action that is no move. */
export type Aside = { type: Request } | { type: "accept" | "decline"; offer: "draw" };

/** Where the requests stand. Everyone is sent it, so a screen offers just what the referee would take. */
export interface Requests {
  /** `waiting` has those who have yet to accept. */
  offer: { request: "draw"; by: Seat; waiting: Seat[] } | null;
  /** Those who have made an offer since their last move. One each keeps a player from pestering. */
  offered: Seat[];
  /** A screen offers no request before a first move, since one would cost the player their right to abort. */
  have_moved: Seat[];
  resigned: Seat[];
}

export const noRequests = (): Requests => ({ offer: null, offered: [], have_moved: [], resigned: [] });

/** There is none for a move, or for what the game does not allow. */
export function readAside(
  sent: { type: string; offer?: unknown },
  allowed: readonly Request[] = [],
): Aside | undefined {
  const { type, offer } = sent;
  if (type === "resign" || type === "draw") return allowed.includes(type) ? { type } : undefined;
  const isAnswer = (type === "accept" || type === "decline") && offer === "draw" && allowed.includes(offer);
  return isAnswer ? { type, offer } : undefined;
}

export const hasOffer = (requests: Requests | undefined, seat: Seat | null): boolean =>
  seat !== null && !!requests?.offer?.waiting.includes(seat);

export function refuseAside(requests: Requests, seat: Seat, aside: Aside): string | undefined {
  if ("offer" in aside) return hasOffer(requests, seat) ? undefined : "There is no such offer to answer.";
  if (aside.type === "resign") return undefined;
  if (requests.offer) return "An offer is still open.";
  return requests.offered.includes(seat) ? "Move before you make another offer." : undefined;
}

/** A move declines an offer. */
export function noteMove(requests: Requests, seat: Seat): void {
  if (hasOffer(requests, seat)) requests.offer = null;
  if (!requests.have_moved.includes(seat)) requests.have_moved.push(seat);
  requests.offered = requests.offered.filter((other) => other !== seat);
}
