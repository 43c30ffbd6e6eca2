// What is being asked, and the answers that Python has offered.
import { useSignal } from "@preact/signals";
import type { Offer, Orders, Question, Table } from "../python/player_methods";
import { NumberField, Tick } from "../ui/fields";
import { answer } from "./game";
import { DieFace, Rules } from "./parts";
import { aim, askBot, compose, explain, hint, moveTo, odds, order, preview, select, selected } from "./pointing";

const MANY_PLACES = 8; // Options that are places, beyond which they are picked on the table.

function QuestionPrompt({ prompt }: { prompt: Question }) {
  const always = useSignal(false);
  const choose = (option: number) => void answer({ option, always: always.value });
  const arePlaces =
    prompt.sort === "deploy" ||
    (prompt.options.length > MANY_PLACES && prompt.options.every(({ at, model }) => at && !model));
  const options = (
    <div class={`options ${prompt.sort}`}>
      {prompt.options.map(({ option, words, model }) => (
        <button
          key={option}
          aria-current={model !== null && model === selected.value}
          onClick={() => choose(option)}
          onFocus={({ currentTarget }) => model && currentTarget.matches(":focus-visible") && select(model)}
        >
          {words}
        </button>
      ))}
    </div>
  );
  return (
    <>
      {prompt.dice.length > 0 && (
        <div class="dice" role="group" aria-label="The dice">
          {prompt.dice.map((shown, index) => {
            const { option } = shown;
            const face = <DieFace key={index} shown={shown} />;
            return option === null ? (
              face
            ) : (
              <button key={index} aria-label={`The ${shown.face}`} onClick={() => choose(option)}>
                {face}
              </button>
            );
          })}
        </div>
      )}
      {prompt.sort === "deploy" && (
        <button class="primary" onClick={() => void answer({ bot: "turn" })}>
          Set the rest up for me
        </button>
      )}
      {prompt.sort === "activate" && (
        <p class="faint">Choose one here, or point at it on the table and then at where it goes.</p>
      )}
      {arePlaces ? (
        <>
          <p class="faint">Point at a place on the table.</p>
          <details>
            <summary>Or choose from a list</summary>
            {options}
          </details>
        </>
      ) : (
        options
      )}
      {prompt.sort === "question" && (
        <Tick label="Always answer so" value={always.value} onChange={(value) => (always.value = value)} />
      )}
      {prompt.rules.length > 0 && (
        <details>
          <summary>The rule</summary>
          <Rules lines={prompt.rules} />
        </details>
      )}
    </>
  );
}

function OfferButton({ offer }: { offer: Offer }) {
  const chances = odds.value.odds[offer.offer];
  const look = () => (aim.value = offer.is_move ? { offer: offer.offer } : null);
  const stop = () => (aim.value = null);
  return (
    <button
      onClick={() => void compose(offer, [])}
      onPointerEnter={look}
      onFocus={look}
      onPointerLeave={stop}
      onBlur={stop}
    >
      {offer.words}
      {!offer.is_move && offer.order === null && (
        <small class={odds.value.done ? "odds" : "odds stale"}>{chances ?? (odds.value.done ? "" : "…")}</small>
      )}
    </button>
  );
}

function Composing({ now }: { now: NonNullable<typeof order.value> }) {
  const figure = useSignal(1);
  const give = (value: string | number) => void compose(now.offer, [...now.given, value]);
  return (
    <div class="options">
      <p>
        {now.offer.words}: {now.next.type === "thing" ? "point at a place on the table, or choose." : "choose."}
      </p>
      {["number", "inches"].includes(now.next.type) && (
        <div class="row">
          <NumberField
            label="How many"
            value={figure.value}
            step={now.next.type === "number" ? 1 : 0.1}
            onChange={(value) => (figure.value = value)}
          />
          <button onClick={() => give(figure.value)}>Use that</button>
        </div>
      )}
      {now.next.options.map(({ value, words }) => (
        <button key={value} onClick={() => give(value)}>
          {words}
        </button>
      ))}
      <button class="quiet" onClick={() => (order.value = null)}>
        Cancel
      </button>
    </div>
  );
}

/** Picking another model on the table narrows the list to what can be done about it. */
function OrdersPrompt({ prompt }: { prompt: Orders }) {
  if (order.value) return <Composing key={order.value} now={order.value} />;
  const aimed = prompt.offers.filter(
    ({ model }) => model !== null && model !== prompt.model && model === selected.value,
  );
  const shown = aimed.length ? aimed : prompt.offers.filter((offer) => !offer.is_move);
  const moves = aimed.length ? [] : prompt.offers.filter((offer) => offer.is_move);
  return (
    <>
      <div class="options offers">
        {shown.map((offer) => (
          <OfferButton key={offer.offer} offer={offer} />
        ))}
        {aimed.length > 0 && (
          <button class="link" onClick={() => select(prompt.model)}>
            Show all that it can do
          </button>
        )}
      </div>
      <div class="row">
        <button onClick={() => void answer({ end: true })}>End the Activation</button>
        <button class="link faint" onClick={() => void explain()}>
          Why not more?
        </button>
      </div>
      {moves.length > 0 && (
        <details>
          <summary>Move toward something</summary>
          <div class="options">
            {moves.map((offer) => (
              <OfferButton key={offer.offer} offer={offer} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}

/** It lies over the foot of the table, so that nothing shifts under the pointer as it comes and goes. */
export function MovePreview() {
  const [way, now] = [preview.value, aim.value];
  const held = now && "to" in now && now.held ? now.to : null;
  if (!way || !(held || way.hazards.length)) return null;
  return (
    <div class={`move-preview card ${way.hazards.length ? "warning" : ""}`} role="status">
      <p>
        <b>{way.refusal ?? way.cost}</b> {way.hazards.join(". ")}
      </p>
      {held && !way.refusal && (
        <button class="primary" onClick={() => void moveTo(held)}>
          Move here
        </button>
      )}
      {held && (
        <button class="quiet" onClick={() => (aim.value = null)}>
          Cancel
        </button>
      )}
    </div>
  );
}

export function Prompt({ view, prompt }: { view: Table; prompt: Question | Orders }) {
  const advice = hint.value;
  const hasRivals = view.sides.filter((side) => side.seat !== null).length > 1;
  return (
    <>
      <h2 aria-live="polite">
        {hasRivals && <small>{prompt.side}</small>}
        {prompt.words}
      </h2>
      {prompt.facts.map((fact) => (
        <p key={fact} class="faint">
          {fact}
        </p>
      ))}
      {prompt.sort === "orders" ? <OrdersPrompt prompt={prompt} /> : <QuestionPrompt prompt={prompt} />}
      {advice && (
        <div class="card row" role="status">
          <p class="grow">{advice.words}</p>
          <button onClick={() => void answer(advice.answer)}>Do that</button>
        </div>
      )}
      <div class="bot" role="group" aria-label="The bot">
        <button class="link" onClick={() => void askBot()}>
          Ask the bot
        </button>
        <span class="faint">or let it play</span>
        <button class="link" onClick={() => void answer({ bot: "choice" })}>
          this
        </button>
        <button class="link" onClick={() => void answer({ bot: "turn" })}>
          the turn
        </button>
        <button class="link" onClick={() => void answer({ bot: "game" })}>
          the game
        </button>
      </div>
    </>
  );
}
