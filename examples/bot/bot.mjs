// A bot that races under the classic rule. Open a race, and give the bot its link. It needs Node.js 22.
//
//   node examples/bot/bot.mjs http://127.0.0.1:8080/r/ID

/** @typedef {{ seat: number, board?: string[] }} Player */
/** @typedef {{ phase: string, round: number, rule: string, players: Player[] }} Room */
/** @typedef {{ t: string, room?: Room, you?: { seat: number, acked: number }, message?: string }} Message */

const PACE_MS = 400;

const [game, roomId] = (process.argv[2] ?? "").split("/r/");
if (!roomId) fail("give the link to a race");
const answer = await fetch(`${game}/api/v1/players`, { method: "POST", body: JSON.stringify({ name: "Node bot" }) });
if (!answer.ok) fail(await answer.text());
const { token } = /** @type {{ token: string }} */ (await answer.json());
connect();

/** Every socket starts from its welcome, which has each press that counted. So none is lost, and none made twice. */
function connect() {
  const socket = new WebSocket(`${game.replace(/^http/, "ws")}/ws/${roomId}`);
  /** @type {object[]} */
  let commands = [];
  let n = 0;
  let stage = "";
  const pace = setInterval(() => {
    if (commands.length > 0) socket.send(JSON.stringify({ n: ++n, ...commands.shift() }));
  }, PACE_MS);

  socket.onopen = () => socket.send(JSON.stringify({ t: "hello", role: "player", token, client: "bot" }));
  socket.onmessage = ({ data }) => {
    /** @type {Message} */
    const { t, room, you, message } = JSON.parse(data);
    if (message) console.error(message);
    if (!room || !you || stage === `${room.round} ${room.phase}`) return;
    if (t === "welcome") n = you.acked;
    stage = `${room.round} ${room.phase}`;
    commands = plan(room, you.seat);
  };
  socket.onclose = ({ code }) => {
    clearInterval(pace);
    if (code >= 4400 && code < 4500) fail("the room has sent the bot away");
    setTimeout(connect, 1000);
  };
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function plan({ phase, round, rule, players }, seat) {
  const board = players.find((player) => player.seat === seat)?.board;
  if (rule !== "cross") fail("this bot knows only the classic rule");
  if (phase === "lobby") return [{ t: "ready" }];
  if (phase !== "playing" || !board) return [];
  for (let top = 0; top < 2 ** board[0].length; top++) {
    const cells = chase(board, top);
    if (cells) return cells.map(([x, y]) => ({ t: "press", round, x, y }));
  }
  return [];
}

/**
 * Presses the cells of the top row that are set in `top`, and then below each light that is still lit.
 * @param {string[]} board
 * @param {number} top
 * @returns {number[][] | undefined} the presses, if they clear the board
 */
function chase(board, top) {
  const lit = board.map((row) => [...row].map((light) => light === "1"));
  const cells = [];
  for (const [y, row] of lit.entries()) {
    for (const x of row.keys()) {
      if (!(y === 0 ? (top >> x) & 1 : lit[y - 1][x])) continue;
      cells.push([x, y]);
      for (const dx of [-1, 0, 1]) if (x + dx in row) row[x + dx] = !row[x + dx];
      for (const dy of [-1, 1]) if (y + dy in lit) lit[y + dy][x] = !lit[y + dy][x];
    }
  }
  return lit.flat().includes(true) ? undefined : cells;
}

/**
 * @param {string} why
 * @returns {never}
 */
function fail(why) {
  console.error(why);
  process.exit(1);
}
