// Calls to the service's public API.

import { askForToken, authorization } from "./token.js";

/** @typedef {{name: string, bytes: ArrayBuffer}} Upload */
/** @typedef {Record<string, string | number | boolean | undefined>} Query */
/** @typedef {{route: string, query?: Query} & ({json: object} | {file: Upload})} Call */

/** A request that has no answer, with the reason in the API's own form. */
export class Refusal extends Error {
  /** @param {Api.Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @type {(call: Call, query: Query) => Call} */
export const withQuery = (call, query) => ({ ...call, query: { ...call.query, ...query } });

/**
 * The address is relative to the page, so that a proxy may serve both under a prefix.
 * @param {Call} call
 */
export function address({ route, query = {} }) {
  const url = new URL(`v1/${route}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.href.replaceAll("%2C", ",");
}

/** @returns {never} */
function lostConnection() {
  throw new Refusal({ detail: "The service cannot be reached, or broke off its answer. Check that it is running." });
}

/**
 * Sends a call, asking for the token as often as the service wants it, and returns a successful response.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
async function post(call, signal) {
  const body = "file" in call ? call.file.bytes : JSON.stringify(call.json);
  const response = await fetch(address(call), { method: "POST", headers: authorization(), body, signal }).catch(lostConnection);
  if (response.ok) return response;
  if (response.status === 401 && (await askForToken())) return post(call, signal);
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    throw new Refusal(await response.json().catch(lostConnection));
  }
  throw new Refusal({ detail: `Something between this page and the service answered with status ${response.status}.` });
}

/**
 * @template Answer
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function fetchAnswer(call, signal) {
  const answer = await (await post(call, signal)).json().catch(lostConnection);
  signal.throwIfAborted();
  return answer;
}

/**
 * @param {Call} call
 * @param {"svg" | "csv" | "html"} output
 * @param {AbortSignal} signal
 */
export async function fetchOutput(call, output, signal) {
  const response = await post(withQuery(call, { output }), signal);
  const content = await response.blob().catch(lostConnection);
  signal.throwIfAborted();
  const stopped = response.headers.get("Gridwright-Stopped");
  return { content, repeatable: stopped === "done" || stopped === "iteration_limit" };
}

/**
 * Solves with output=progress.
 * @template Answer
 * @param {Call} call
 * @param {AbortSignal} signal
 * @param {(progress: Api.Progress) => void} report
 * @returns {Promise<Answer>}
 */
export async function watchAnswer(call, signal, report) {
  const response = await post(withQuery(call, { output: "progress" }), signal);
  for await (const line of lines(response.body ?? lostConnection())) {
    signal.throwIfAborted();
    /** @type {Api.Event<Answer>} */
    const event = JSON.parse(line);
    if (event.event === "result") return event.result;
    if (event.event === "error") throw new Refusal(event.problem);
    report(event);
  }
  return lostConnection();
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(lostConnection);
    if (done) return;
    const pieces = value.split("\n");
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? "";
    yield* pieces;
  }
}
