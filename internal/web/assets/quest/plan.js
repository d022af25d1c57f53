// A plan as a table, with its trains marked, and its score.

import { html } from "../dom.js";
import { grouped } from "../words.js";

/** @typedef {{team: string, checkpoints: string[]}} Route */
/** @typedef {{letter?: string, from: string, to: string, teams: string[]}} SharedLeg */

/** A larger plan is cut to this many teams and stages on the page. */
const shownSide = 60;
/** Up to this many shared legs get a letter each, as in the service's pictures. More would bury the plan. */
const letteredLegs = 24;
const listedTeams = 6;

/** @type {(from: string, to: string) => string} */
const legKey = (from, to) => `${from}\n${to}`;

/**
 * Returns the legs that several teams walk, lettered in reading order if they are few.
 * @param {Route[]} routes
 * @returns {Map<string, SharedLeg>}
 */
export function sharedLegs(routes) {
  /** @type {Map<string, SharedLeg>} */
  const legs = new Map();
  for (const { team, checkpoints } of routes) {
    for (let stage = 1; stage < checkpoints.length; stage++) {
      const from = checkpoints[stage - 1], to = checkpoints[stage], leg = legs.get(legKey(from, to)) ?? { from, to, teams: [] };
      leg.teams.push(team);
      legs.set(legKey(from, to), leg);
    }
  }
  const shared = [...legs].filter(([, leg]) => leg.teams.length > 1);
  if (shared.length <= letteredLegs) shared.forEach(([, leg], i) => (leg.letter = String.fromCharCode("A".charCodeAt(0) + i)));
  return new Map(shared);
}

/** @param {SharedLeg} leg */
const coupling = ({ letter, from, to, teams }) =>
  html("b", { class: letter ? "coupling" : "coupling counted", title: `Shared leg: ${from} to ${to}` }, letter ?? `×${teams.length}`);

/**
 * @param {Route[]} routes
 * @param {Map<string, SharedLeg>} legs
 * @param {(stage: number) => string} timeOf a stage's clock time, or ""
 * @param {Api.Flaw[]} flaws
 */
export function planTable(routes, legs, timeOf, flaws) {
  const shown = routes.slice(0, shownSide).map(({ team, checkpoints }) => ({ team, checkpoints: checkpoints.slice(0, shownSide) }));
  const names = [...new Set(shown.flatMap(({ checkpoints }) => checkpoints))];
  const flawed = new Set(flaws.flatMap(({ teams = [], stages = [] }) =>
    teams.filter((team) => team <= shownSide).flatMap((team) => stages.map((stage) => `${team - 1},${stage - 1}`))));

  /** @type {(checkpoints: string[], team: number, stage: number) => HTMLElement} */
  const visit = (checkpoints, team, stage) => {
    const name = checkpoints[stage], leg = stage > 0 ? legs.get(legKey(checkpoints[stage - 1], name)) : undefined;
    const chip = html("span", { class: flawed.has(`${team},${stage}`) ? "visit flawed" : "visit", dir: "auto" }, name);
    chip.style.setProperty("--hue", String(25 + (360 * names.indexOf(name)) / names.length));
    return html("td", {}, ...(leg ? [coupling(leg)] : []), chip);
  };
  const stages = shown[0].checkpoints.map((_, stage) => html("th", { scope: "col" }, `Stage ${stage + 1}`, html("small", {}, timeOf(stage))));
  const isCut = routes.length > shownSide || routes[0].checkpoints.length > shownSide;
  return html("table", {},
    ...(isCut ? [html("caption", {}, `Only the first ${shownSide} teams and stages are shown here.`)] : []),
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Team"), ...stages)),
    html("tbody", {}, ...shown.map(({ team, checkpoints }, row) =>
      html("tr", {}, html("th", { scope: "row" }, team), ...checkpoints.map((_, stage) => visit(checkpoints, row, stage))))));
}

/** @param {string[]} teams */
const teamList = (teams) => (teams.length > listedTeams ? `${grouped(teams.length)} teams` : `teams ${teams.join(", ")}`);

/** @param {Map<string, SharedLeg>} legs */
export function legItems(legs) {
  if (legs.size > letteredLegs) return [html("li", {}, `${grouped(legs.size)} legs are shared; ×2 marks one that two teams walk.`)];
  return [...legs.values()].map((leg) =>
    html("li", {}, coupling(leg), html("span", {}, html("strong", {}, `${leg.from} → ${leg.to}`), ` ${teamList(leg.teams)}`)));
}

/** @type {[keyof Api.Score, string, string][]} */
const scoreParts = [
  ["trains", "Trains", "repeats of a leg"],
  ["convoys", "Convoys", "repeats within a stage"],
  ["rematches", "Rematches", "teams meeting again"],
  ["busiest_leg", "Busiest leg", "most teams on one leg"],
];

/** @param {Api.Scored} answer */
export function scoreFigures({ score, lower_bound }) {
  return scoreParts.map(([key, name, meaning]) => html("div", {},
    html("dt", {}, name),
    html("dd", { "data-score": key }, grouped(score[key])),
    html("dd", { class: "hint" }, meaning, ...(lower_bound && lower_bound[key] < score[key] ? [`; lower bound ${grouped(lower_bound[key])}`] : []))));
}
