#include <gridlaw/reference.hpp>

#include "doctor/examinations.hpp"
#include "harness/model/admission.hpp"

namespace gridlaw::doctor {

std::optional<Reply> Questioner::ask(const Board& board, const std::vector<Step>& steps) {
  Case script{{load_step({rules, board, profile().scoring.value_or(Formula())})}};
  script.steps.insert(script.steps.end(), steps.begin(), steps.end());
  if (lives <= 0 || !is_welcome(offer, script)) return std::nullopt;
  return heard(subject.run_one(script).back());
}

Reply Questioner::heard(Reply reply) {
  answered |= !is_death(reply.answer);
  if (is_death(reply.answer)) {
    lives = reply.answer == Answer::hung ? 0 : lives - 1;
    last_words = subject.output();
  }
  return reply;
}

Board Questioner::scattered_board(int rarity) {
  Board board = rules.empty_board();
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      board.set(row, col, choices.one_in(rarity));
      if (has_complete_line(board)) board.set(row, col, false);
    }
  }
  return board;
}

bool has_complete_line(const Board& board) {
  const bool boxes = board.rows() % box_side == 0 && board.cols() % box_side == 0;
  return !reference::complete_lines({board.rows(), board.cols(), boxes}, board).empty();
}

std::string outcome_text(const Reply& reply) {
  if (is_death(reply.answer)) return reply.error;
  if (reply.answer != Answer::threw) return "answered " + std::string(to_text(reply.answer));
  return reply.error.empty() ? "threw" : "threw (" + reply.error + ")";
}

}  // namespace gridlaw::doctor
