// Tells gridlaw how to drive your engine, through the Java library. Build with your rules' sources:
//   javac -d out Gridlaw.java
//   kotlinc -cp out -include-runtime -d out/adapter.jar GridlawAdapter.kt path/to/rules
//   gridlaw check "java -cp out:out/adapter.jar GridlawAdapterKt"
// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
import kotlin.random.Random

fun main() {
    Gridlaw
        .adapter(
            "my-game",
            "8x8", // or "10x10", "9x9-boxes", ...
            { cells, _ -> StandIn(Random(0), Gridlaw.offsets(cells).toPiece().toSet()) },
            { game -> Gridlaw.grid(8, 8) { row, col -> row to col in game.filled } },
        ).pieces { StandIn.PIECES.map { it.toShape() } }
        .can { game, shape, row, col -> game.fits(shape.toPiece(), row, col) }
        .play { game, shape, row, col -> Gridlaw.Played.of(game.move(shape.toPiece(), row, col)) }
        .newGame { _, seed, _ -> StandIn(Random(seed)) }
        .seededByGame()
        .remaining { game -> game.tray.map { it.toShape() } }
        .score { it.score }
        .scoring("cells + 10*cleared")
        .over { it.isOver }
        .serve()
}

private fun List<Gridlaw.Cell>.toPiece(): Piece = map { it.row to it.col }

private fun Piece.toShape() = map { (row, col) -> Gridlaw.Cell(row, col) }

private typealias Piece = List<Pair<Int, Int>>

/** REPLACE this with your own game. */
private class StandIn(
    private val random: Random,
    var filled: Set<Pair<Int, Int>> = emptySet(),
) {
    var tray = deal()
    var score = 0
    val isOver get() = tray.none { piece -> (0..<64).any { fits(piece, it / 8, it % 8) } }

    fun fits(piece: Piece, row: Int, col: Int) =
        piece.at(row, col).all { it.first in SIDE && it.second in SIDE && it !in filled }

    fun move(piece: Piece, row: Int, col: Int): Boolean {
        if (!fits(piece, row, col)) return false
        val placed = filled + piece.at(row, col)
        val cleared =
            placed.filter { (r, c) ->
                SIDE.all { r to it in placed } || SIDE.all { it to c in placed }
            }
        filled = placed - cleared.toSet()
        score += piece.size + 10 * cleared.size
        tray = tray.minusElement(piece).ifEmpty(::deal)
        return true
    }

    private fun Piece.at(row: Int, col: Int) = map { (r, c) -> row + r to col + c }

    private fun deal() = List(3) { PIECES.random(random) }

    companion object {
        val SIDE = 0..<8
        val PIECES =
            listOf(
                listOf(0 to 0),
                listOf(0 to 0, 0 to 1, 0 to 2),
                listOf(0 to 0, 1 to 0, 2 to 0, 3 to 0),
                listOf(0 to 0, 0 to 1, 1 to 1),
                listOf(0 to 0, 0 to 1, 1 to 0, 1 to 1),
            )
    }
}
