"""Three people who play in the workbench: one with a mouse, one with a keyboard and one with a finger."""

from math import dist
from random import Random

READY = "#prompt[aria-busy=false]"
# What is on the screen: the prompt, the first button that answers it, and where the models are.
GLANCE = """prompt => ({
    sort: prompt.dataset.sort, step: prompt.dataset.step,
    heading: prompt.querySelector("h2")?.textContent ?? "",
    has_odds: !!prompt.querySelector(".offers button .odds"),
    models: [...document.querySelectorAll("#table .model")].map(one => ({
        at: one.style.transform.match(/[\\d.]+/g).map(Number), marks: [...one.classList],
        colour: one.style.getPropertyValue("--colour")})),
})"""


class Mouse:
    """It closes on the nearest foe, takes the first action on offer, and answers questions at random."""

    def __init__(self, bench):
        self.bench, self.page, self.clicks, self.moves = bench, bench.page, 0, 0
        self.random = Random(1)

    def press(self, target):
        self.clicks += 1
        target.click()

    def point(self, at):
        self.clicks += 1
        self.page.mouse.click(*self.bench.pixel(*at))

    def move(self, start, end):
        self.clicks += 1
        self.bench.drag(start, end)

    def glance(self):
        return self.page.locator(READY).evaluate(GLANCE)

    def turn(self):
        """Gives one answer. False once the game is over."""
        page, seen = self.page, self.glance()
        prompt = page.locator("#prompt")
        mover = next((one for one in seen["models"] if {"offered", "active"} & {*one["marks"]}), None)
        if seen["sort"] == "over":
            return False
        if seen["sort"] == "moving":
            page.get_by_role("button", name="Skip").dispatch_event("click")
            return True
        if seen["sort"] == "deploy":
            self.press(self.bench.button("Set the rest up for me"))
        elif seen["sort"] == "orders" and seen["has_odds"]:
            self.press(prompt.locator(".offers button:has(.odds)").first)
        elif (
            mover
            and (seen["sort"] == "activate" or "can move" in seen["heading"])
            and self._advance(seen, mover)
        ):
            return True
        elif seen["sort"] == "orders":
            self.press(self.bench.button("End the Activation"))
        else:
            options = prompt.locator(".dice button, .options button")
            self.press(options.nth(self.random.randrange(options.count())))
        self._answered(seen)
        return True

    def _answered(self, seen):
        self.page.locator(f"{READY}:not([data-step='{seen['step']}']), .curtain").wait_for()

    def _advance(self, seen, mover):
        """False if it need not move, or cannot."""
        foes = [one["at"] for one in seen["models"] if one["colour"] != mover["colour"]]
        foe = min(foes, key=lambda at: dist(at, mover["at"]), default=None)
        if foe is None or (gap := dist(foe, mover["at"])) < 3:
            return False
        goal = [a + round((b - a) * min(3, gap - 1.5) / gap) for a, b in zip(mover["at"], foe, strict=True)]
        if any(dist(goal, one["at"]) < 1.5 for one in seen["models"]):
            return False  # Pointing there would pick that model.
        self.move(mover["at"], goal)
        held = self.page.locator(".move-preview:has(button)")
        while True:
            self.page.locator(f"{READY}:not([data-step='{seen['step']}']), .curtain").or_(
                held
            ).first.wait_for()
            if not held.count():
                self.moves += 1
                return True
            if not held.locator(".primary").count():
                self.press(held.get_by_role("button", name="Cancel"))
                return False
            self.press(held.locator(".primary"))
            held.wait_for(state="detached")

    def play(self, answers=10_000):
        """Gives so many answers, or fewer if the game ends. False once it has."""
        return all(self.turn() for _ in range(answers))


class Finger(Mouse):
    def press(self, target):
        self.clicks += 1
        target.tap()

    def point(self, at):
        self.clicks += 1
        self.page.touchscreen.tap(*self.bench.pixel(*at))

    def move(self, start, end):
        self.page.locator("#table").scroll_into_view_if_needed()
        self.point(start)
        self.point(end)


class Keyboard(Mouse):
    """It gets about with Tab alone."""

    def _tab_to(self, target):
        node = target.element_handle()
        is_after = (
            "node => node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING"
        )
        for _ in range(60):
            if node.evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Shift+Tab" if node.evaluate(is_after) else "Tab")
        raise AssertionError(f"the keyboard cannot reach {target}")

    def press(self, target):
        self._tab_to(target)
        self.page.keyboard.press("Enter")

    def _advance(self, seen, mover):
        return seen["sort"] == "orders" and super()._advance(seen, mover)

    def move(self, start, end):
        self._tab_to(self.page.locator("#table"))
        for axis, (less, more) in enumerate([("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown")]):
            for _ in range(abs(inches := round(end[axis] - start[axis]))):
                self.page.keyboard.press(more if inches > 0 else less)
        self.page.keyboard.press("Enter")
