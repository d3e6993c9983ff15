/**
 * Leaves equal options alone, since replacing them would disturb an open picker.
 * @param {HTMLSelectElement} picker
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {string} chosen
 */
export function offer(picker, values, label, chosen) {
  const options = values.map((value) => new Option(label(value), value));
  if (options.length !== picker.length || options.some((option, i) => !option.isEqualNode(picker.item(i)))) {
    picker.replaceChildren(...options);
  }
  if (picker.value !== chosen) picker.value = chosen;
}

/**
 * Offers the values by the order of their labels, after the empty one, which narrows nothing.
 * @param {HTMLSelectElement} picker
 * @param {string[]} values
 * @param {string} chosen is offered too
 * @param {(value: string) => string} label
 * @param {string} language
 */
export function offerSorted(picker, values, chosen, label, language) {
  const offered = [...new Set([...values, chosen])].filter(Boolean);
  offered.sort((a, b) => label(a).localeCompare(label(b), language, { numeric: true }));
  offer(picker, ["", ...offered], label, chosen);
}
