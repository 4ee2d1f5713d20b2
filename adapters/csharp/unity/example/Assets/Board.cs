using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;

[System.Serializable]
public class Piece {
  public List<Vector2Int> cells;
}

/// <summary>Full lines flash before they go, and no move is taken meanwhile.</summary>
public class Board : MonoBehaviour {
  [System.Serializable]
  sealed class State {
    public List<Vector2Int> filled = new();
    public List<int> tray = new();
    public int score;
  }

  [SerializeField] int side;
  [SerializeField] float flashSeconds;
  [SerializeField] Text label;
  public Piece[] catalogue;
  State state;
  bool isClearing;

  public int Score => state.score;
  public List<Vector2Int> Filled => state.filled;
  public IEnumerable<Piece> Tray => state.tray.Select(index => catalogue[index]);
  public bool IsOver => !Tray.Any(piece =>
    Enumerable.Range(0, side * side).Any(i => Fits(piece, new Vector2Int(i % side, i / side))));

  void Start() {
    state = JsonUtility.FromJson<State>(PlayerPrefs.GetString("game"));
    if (state == null) Restart();
  }

  void OnApplicationQuit() => PlayerPrefs.SetString("game", JsonUtility.ToJson(state));

  public void Restart() {
    StopAllCoroutines();
    isClearing = false;
    state = new State();
    Deal();
  }

  public bool Fits(Piece piece, Vector2Int at) => piece.cells.Select(cell => cell + at).All(cell =>
    Mathf.Min(cell.x, cell.y) >= 0 && Mathf.Max(cell.x, cell.y) < side && !Filled.Contains(cell));

  bool OnDropped(Piece piece, Vector2Int at) {
    if (isClearing || !Fits(piece, at)) return false;
    Filled.AddRange(piece.cells.Select(cell => cell + at));
    state.tray.Remove(System.Array.IndexOf(catalogue, piece));
    if (state.tray.Count == 0) Deal();
    var (rows, columns) = (Filled.ToLookup(cell => cell.y), Filled.ToLookup(cell => cell.x));
    var doomed =
      Filled.FindAll(cell => rows[cell.y].Count() == side || columns[cell.x].Count() == side);
    state.score += piece.cells.Count + 2 * doomed.Count;
    label.text = $"{Score}";
    if (doomed.Count > 0) StartCoroutine(Clear(doomed));
    return true;
  }

  IEnumerator Clear(List<Vector2Int> doomed) {
    isClearing = true;
    yield return new WaitForSeconds(flashSeconds);
    Filled.RemoveAll(doomed.Contains);
    isClearing = false;
  }

  void Deal() {
    for (int slot = 0; slot < 3; slot++) state.tray.Add(Random.Range(0, catalogue.Length));
  }
}
