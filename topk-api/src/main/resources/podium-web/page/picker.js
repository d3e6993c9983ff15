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
