/** A Map that iterates over its values and has an array's search methods. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(key, { strict = false } = {}) {
    const value = super.get(key);
    if (strict && value === undefined) throw new Error(`The key ${key} does not exist in the collection`);
    return value;
  }

  getName(name, { strict = false } = {}) {
    const value = this.find((entry) => entry.name === name);
    if (strict && !value) throw new Error(`An entry with name ${name} does not exist in the collection`);
    return value;
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  some(test) {
    return this.contents.some(test);
  }

  map(convert) {
    return this.contents.map(convert);
  }

  reduce(step, initial) {
    return this.contents.reduce(step, initial);
  }

  forEach(visit) {
    this.contents.forEach(visit);
  }

  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }
}
