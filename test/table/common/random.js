const ID_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** A generator of numbers in [0, 1) (the public-domain sfc32). Different streams of one seed are independent. */
export function seededRandom(seed, stream = 0) {
  let [a, b, c, counter] = [0x9e3779b9, seed | 0, stream | 0, 1];
  const next = () => {
    const sum = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (let i = 0; i < 15; i++) next();
  return next;
}

export const pick = (random, list) => list[Math.floor(random() * list.length)];

export function randomId(random, length = 16) {
  let id = "";
  while (id.length < length) id += pick(random, ID_CHARACTERS);
  return id;
}
