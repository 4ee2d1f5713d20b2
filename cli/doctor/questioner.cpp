#include "doctor/questioner.hpp"

#include <gridlaw/reference.hpp>

#include "harness/model/admission.hpp"

namespace gridlaw::doctor {

std::optional<Reply> Questioner::ask(const Board& board, const std::vector<Step>& steps) {
  Case script{{load_step({rules_, board, profile().scoring.value_or(Scoring::none)})}};
  script.steps.insert(script.steps.end(), steps.begin(), steps.end());
  if (lives_ == 0 || !is_welcome(offer_, script)) return std::nullopt;
  Reply reply = subject_.run_one(script).back();
  if (is_death(reply.answer)) {
    lives_ = reply.answer == Answer::hung ? 0 : lives_ - 1;
    last_words_ = subject_.output();
  } else {
    answered_ = true;
  }
  return reply;
}

Board Questioner::scattered_board(int rarity) {
  Board board = rules_.empty_board();
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      if (pick(rarity) != 0) continue;
      board.set(row, col);
      if (has_complete_line(board)) board.set(row, col, false);
    }
  }
  return board;
}

Cell Questioner::anchor_for(const RawShape& piece) {
  const Cell least = piece.least();
  const Cell most = piece.most();
  return {pick(rules_.rows() - (most.row - least.row)) - least.row,
          pick(rules_.cols() - (most.col - least.col)) - least.col};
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
