// The start of a turn, worked out from the marks on this phone so that it needs no signal.
// The rout test follows exploration/battles/routing.py, which has the last word.
window.startOfTurn ??= (() => {
  const CASUALTY = 100;
  const byId = (id) => document.getElementById(id);
  const write = (element, text) => element.textContent === text || (element.textContent = text);
  const total = (faces) => faces.toSorted((a, b) => a - b).slice(0, 2).reduce((a, b) => a + b);

  function routTest({ at, states, nerves }, marks) {
    let lost = 0, by = null;
    for (const nerve of nerves) {
      const { id, count, leader } = nerve.fighter;
      lost += CASUALTY * (marks[`followers:${id}`] ?? 0);
      for (let model = 1; model <= count; model++) {
        const down = marks[`down:${id}:${model}`], [commands, casualty] = states[marks[`state:${id}:${model}`]] ?? [true, false];
        if (down || casualty) lost += nerve.share;
        const better = !by || leader || (!by.fighter.leader && nerve.leadership > by.leadership);
        if (nerve.leadership && !down && commands && better) by = nerve;
      }
    }
    return { lost: Math.floor(lost / CASUALTY), due: lost >= at * CASUALTY, by };
  }

  function unsent(item) {
    const rolled = total(Object.keys(item).filter((name) => name.startsWith("face-")).map((name) => Number(item[name])));
    const passed = rolled <= item.needs;
    return { passed, text: `You ${passed ? "pass" : "fail"} a rout test in turn ${item.turn}, with ${rolled} against ${item.needs}. It is waiting to be sent` };
  }

  function showRout(marks, turn, stored, queue) {
    const facts = JSON.parse(byId("rout-facts").textContent), { lost, due, by } = routTest(facts, marks), form = byId("rout");
    const tests = stored ?? facts.tests, waiting = queue.filter((item) => item.throw && item.dice === "table");
    const now = [
      ...[1, 2].map((attempt) => tests[`${facts.side}:${turn}:${attempt}`]).filter(Boolean),
      ...waiting.filter((item) => item.turn === turn).map(unsent),
    ];
    const again = now.length === 1 && !now[0].passed && facts.tries.length > 0;
    let said = `${lost} out of action. Rout tests begin at ${facts.at}.`;
    if (now.length) said = now.at(-1).passed ? "You fight on. Test again at the start of your next turn." : "Your warband routs.";
    if (again) said = `Your warband routs, unless this gives you a second try: ${facts.tries.join(", ")}.`;
    else if (due && !now.length) {
      said = !by ? "A rout test is due, and nobody is left to lead." : `A rout test is due at the start of your turn, on the Leadership of `
        + `${by.fighter.name}: ${by.leadership} or less${by.dice > 2 ? `, on the lowest two of ${by.dice} dice` : ""}. The chance is ${by.odds}.`;
    }
    write(byId("rout-said"), said);
    byId("rout-said").className = now.at(-1)?.passed ? "tag" : due || now.length ? "tag bad" : "soft";
    byId("rout-alarm").hidden = !due || now.length > 0;
    form.hidden = !(due && by && (again || !now.length));
    form.elements.turn.value = turn;
    form.elements.needs.value = by?.leadership ?? "";
    form.querySelectorAll("[data-die]").forEach((die, place) => (die.hidden = die.disabled = place >= (by?.dice ?? 2)));
    const lines = [...Object.values(tests), ...waiting.map(unsent)].map((test) => `${test.text}.`);
    if (byId("rout-tests").textContent !== lines.join("")) {
      byId("rout-tests").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { className: "brief", textContent })));
    }
  }

  return (marks, stored, queue) => {
    const turn = marks.turn ?? "1";
    for (const each of document.querySelectorAll("[data-turn]")) write(each, turn);
    for (const each of document.querySelectorAll("[data-standing]")) {
      each.hidden = each.dataset.standing.trim().split(" ").every((model) => marks[`down:${model}`]);
    }
    if (byId("rout")) showRout(marks, turn, stored, queue);
  };
})();
