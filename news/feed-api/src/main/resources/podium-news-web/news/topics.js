// The topics' names.

import { address, read } from "./api.js";

/** @type {Map<string, string>} by slug, the largest first */
export let topics = new Map();

/** @param {string} slug */
export function topicName(slug) {
  return topics.get(slug) ?? slug;
}

/** Says whether they have changed. */
export async function loadTopics() {
  /** @type {{ topics: { slug: string, name: string }[] }} */
  const answer = await read(address("v1/topics"));
  const before = JSON.stringify([...topics]);
  topics = new Map(answer.topics.map(({ slug, name }) => [slug, name]));
  return JSON.stringify([...topics]) !== before;
}
