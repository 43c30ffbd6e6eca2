import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Question {
  title: string;
  text: string;
  choices: Record<string, string>;
  insists: boolean;
  answer(choice: string | null): void;
}

const questions = signal<Question[]>([]);

/** The last choice is the suggested one. The answer is null if the author backs out, unless it `insists`. */
export function ask<Key extends string>(title: string, text: string, choices: Record<Key, string>, insists = false) {
  return new Promise<Key | null>((resolve) => {
    const answer = (choice: string | null) => {
      questions.value = questions.value.slice(1);
      resolve(choice as Key | null);
    };
    questions.value = [...questions.value, { title, text, choices, insists, answer }];
  });
}

export function Dialog(props: { title: string; onClose?: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => {
    dialog.current?.showModal();
    // A question may come up while someone is typing, and a space must not answer it.
    if (!props.onClose) dialog.current?.focus();
  };
  useEffect(open, []);
  return (
    <dialog ref={dialog} tabIndex={-1} aria-label={props.title} onClose={props.onClose ?? open}>
      <header>
        <h2>{props.title}</h2>
        {props.onClose && (
          <button class="quiet" onClick={() => dialog.current?.close()}>
            Close
          </button>
        )}
      </header>
      {props.children}
    </dialog>
  );
}

export function Questions() {
  const [question] = questions.value;
  if (!question) return null;
  const choices = Object.entries(question.choices);
  return (
    <Dialog key={question} title={question.title} onClose={question.insists ? undefined : () => question.answer(null)}>
      <p>{question.text}</p>
      <div class="row end">
        {choices.map(([key, words], index) => (
          <button key={key} class={index === choices.length - 1 ? "primary" : ""} onClick={() => question.answer(key)}>
            {words}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
