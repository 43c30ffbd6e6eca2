// Colours a script by the patterns that Python gives every editor.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { Tag } from "@lezer/highlight";
import { settings } from "../settings";

const patterns = settings.colours.patterns.map(([pattern, token]) => ({
  pattern: new RegExp(pattern, "iuy"),
  token: token.replace(".", "-"),
}));
const longText = new RegExp(settings.colours.long_text, "gu");
const tokenTable = Object.fromEntries(patterns.map(({ token }) => [token, Tag.define()]));
const TEXT = "Literal-String";

const language = StreamLanguage.define({
  tokenTable,
  languageData: { commentTokens: { line: "#" } },
  startState: () => ({ inLongText: false }),
  token(stream, state) {
    longText.lastIndex = stream.pos;
    const quotes = longText.exec(stream.string);
    if (state.inLongText || quotes?.index === stream.pos) {
      stream.pos = quotes ? longText.lastIndex : stream.string.length;
      if (quotes) state.inLongText = !state.inLongText;
      return TEXT;
    }
    for (const { pattern, token } of patterns) {
      // The stream's own `match` would hide what comes before, which some patterns look back at.
      pattern.lastIndex = stream.pos;
      if (pattern.test(stream.string) && pattern.lastIndex > stream.pos) {
        stream.pos = pattern.lastIndex;
        return token;
      }
    }
    stream.next();
    return null;
  },
});

const style = HighlightStyle.define(
  Object.entries(tokenTable).map(([token, tag]) => ({ tag, class: `token-${token}` })),
);
export const colours = [language, syntaxHighlighting(style)];
