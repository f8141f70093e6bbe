// The server's HTTP interface. Addresses are relative, so the page works under any path prefix.
import { token } from "./token.js";

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} address @param {RequestInit} [options] @returns {Promise<Response>} */
export async function request(address, options = {}) {
  const sent = token.get();
  const response = await fetch(address, {
    ...options,
    headers: sent ? { Authorization: `Bearer ${sent}` } : {},
  });
  if (response.ok) return response;
  if (response.status === 401 && sent) {
    // The token is out of date, but the server may be open to all.
    token.forget(sent);
    return request(address, options).catch((error) => {
      throw error.status === 401 ? new Refusal(401, "this link is wrong or out of date") : error;
    });
  }
  // A proxy's error page is not JSON.
  const body = await response.json().catch(() => ({}));
  throw new Refusal(response.status, body.error ?? `the server answered ${response.status}`);
}

/** @param {string} address @param {RequestInit} [options] */
export async function requestJson(address, options) {
  return (await request(address, options)).json();
}

/** Shows an image that needs the token. @param {HTMLImageElement} image @param {string} address @param {RequestInit} [options] */
export async function loadInto(image, address, options) {
  const file = await (await request(address, options)).blob();
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(file);
}

/**
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} title
 * @property {string} kind
 * @property {number} viewers
 */

/** @returns {Promise<Listing[]>} */
export const listWorlds = () => requestJson("api/worlds");

/** @param {string} world */
export const worldAddress = (world) => `api/worlds/${encodeURIComponent(world)}`;

/** @param {string} world */
export const pageAddress = (world) => `?${new URLSearchParams({ world })}`;

/** Turns a failed request into a sentence for the visitor. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return "Disconnected: the server cannot be reached. Trying again…";
  if (error.status === 401) return `Refused: ${error.message}. Ask whoever runs this server for a link.`;
  return isFinal(error) ? `Refused: ${error.message}.` : `Disconnected: ${error.message}. Trying again…`;
}

/** Whether asking again would get the same answer. @param {unknown} error */
export function isFinal(error) {
  return error instanceof Refusal && (error.status === 401 || error.status === 403);
}
