// What games call things, in the languages that they are most often written in.
/** @import { Text } from './paint.mjs' */

/** @param {string} words Alternatives, parted by commas. */
const anyOf = (words) =>
  new RegExp(
    words
      .trim()
      .split(/\s*,\s*/)
      .join('|'),
    'iu',
  );

export const START = anyOf(String.raw`start, play, begin, classic, endless, new.?game, solo, normal,
  continue, resume, got it, skip, close, next, accept, let.?s go, понятно, weiter, ^[×✕✖x]$,
  \bok, guest, spiel, jouer, jugar, jogar, gioca, iniciar,
  empezar, come[cç]ar, mulai, \bmain\b, ba[sş]la, oyna, graj, ch[oơ]i, bắt đầu, игра, нача, старт,
  класси, грати, 开始, 開始, 经典, 經典, スタート, プレイ, 시작, เริ่ม, เล่น, ابدأ, התחל, ▶`);

export const RESTART = anyOf(String.raw`restart, reset, new.?game, again, retry, replay, neustart,
  neues spiel, nochmal, rejouer, recommencer, reiniciar, novo jogo, nuevo juego, \blagi, ulang,
  yeniden, ch[oơ]i lại, заново, новая игра, снова, 重新, 再来, 再來, もう一度, リスタート, 다시, 새 게임`);

export const GAME_OVER =
  anyOf(String.raw`game.?over, (^| )over[ :], no (more )?(moves|space|room), out of moves,
  you los[et], spiel (vorbei|beendet), keine z[üu]ge, partie termin, fin del juego, fim de jogo,
  juego terminado, permainan (selesai|berakhir), oyun bitti, koniec gry, kết thúc, игра окончена,
  конец игры, нет ходов, 游戏结束, 遊戲結束, ゲームオーバー, 게임 (오버|종료), จบเกม,
  انتهت`);

const SCORE = anyOf(String.raw`score, points, punkte, punt[ou], pont[ou], skor, puan, wynik, điểm,
  сч[её]т, очки, 分数, 分數, 得分, スコア, 점수, คะแนน`);

const OTHER_SCORE = anyOf(String.raw`best, high, \bhi\b, top, record, rekord, final, last, target,
  goal, combo, lines, level, рекорд, 最高, 최고`);

/** The same for a text whatever number it shows. @param {Text} text */
export const labelOf = ({ name, text }) => `${name}: ${text.replace(/\d([\d,.\s]*\d)?/g, '#')}`;

/** @param {Text} text */
export function numberIn({ text }) {
  const digits = /\d([\d,.\s]*\d)?/.exec(text)?.[0].replace(/\D/g, '');
  return digits === undefined ? undefined : Number(digits);
}

/** @param {Text} text */
export const isCalledScore = (text) =>
  SCORE.test(labelOf(text)) && !OTHER_SCORE.test(labelOf(text));
