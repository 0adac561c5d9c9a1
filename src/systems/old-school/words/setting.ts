import { Dictionary, readWords } from "../../../core/adnd/words";
import { WorldSetting } from "../world-setting";

export const taughtWords = new WorldSetting("words", (raw) => {
  const words = readWords(raw);
  return { words, dictionary: new Dictionary(words) };
});

export const dictionary = (): Dictionary => taughtWords.value.dictionary;
