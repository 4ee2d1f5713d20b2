// Holds the stand-ins to what Unity's manual says, in the project under Assets.
// It takes the starter's place, prints each difference, and fails if there is one.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Cysharp.Threading.Tasks;
using DG.Tweening;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.UI;
using Object = UnityEngine.Object;

static class StandIns {
  static Part part;

  static void Main(string[] args) {
    SynchronizationContext.SetSynchronizationContext(new Gridlaw.Clock());
    Action[] tests = [
      FieldsComeFromTheProject, PrefabsNestAndAreOverridden, ACopyRefersToItself,
      MessagesComeInOrder, DestroyWaitsForTheEndOfTheFrame, CoroutinesWait,
      SwitchingOffStopsCoroutinesButNotInvoke, TweensCallBack, AsyncMethodsAreWaitedFor,
      SavesOutliveOnlyARelaunch, JsonDropsWhatUnityDrops, Arithmetic, ScenesChangeNextFrame,
      APoolHandsBackWhatItWasGiven, UniTaskWaitsOnTheVirtualClock, ACanvasFitsTheScreen,
      AnchorsStretch, AGridPlacesItsChildren, APointHitsTheNearestBox,
    ];
    if (args is ["row", var how]) tests = [() => ARowIsNotModelled(isIgnored: how == "ignored")];
    foreach (Action test in tests) {
      UnityPlayer.Launch("Test");
      part = UnityPlayer.Find<Part>();
      Part.Log.Clear();
      test();
    }
    Console.WriteLine($"{tests.Length} tests ran");
  }

  static void FieldsComeFromTheProject() {
    Expect((part.caption, part.Size), ("café: a long line", 0.5f));
    Expect(part.renamed, 1);
    Expect(string.Join(" ", part.numbers), "2 -1");
    Expect(string.Join(" ", part.rows[0].flags), "True False");
    Expect((part.prefab.rows[1].flags.Length, part.unmentioned.Count), (0, 0));
    Expect(part.sprite != null && part.sprite == part.prefab.sprite, true);
    Expect(part.prefab.transform.GetChild(0).name, "First");
  }

  static void PrefabsNestAndAreOverridden() {
    Expect((part.name, part.transform.parent.name, part.rows.Count), ("Variant", "Holder", 1));
    Expect(part.transform.Cast<Transform>().Single(), part.target);
    Expect((part.target.position, part.target.gameObject.activeSelf), (new(2, 16), false));
    Expect(Object.FindObjectsOfType<Part>(includeInactive: true).Length, 1);
  }

  static void ACopyRefersToItself() {
    Part copy = Object.Instantiate(part.prefab);
    copy.rows[0].flags[0] = false;
    Expect((copy.target.parent, part.prefab.rows[0].flags[0]), (copy.transform, true));
  }

  static void MessagesComeInOrder() {
    Object.Instantiate(part.prefab);
    ExpectLog("Part(Clone) Awake, Part(Clone) OnEnable");
    UnityPlayer.RunFrames(2);
    ExpectLog("Part(Clone) Start");
    Expect((part.StartedInFrame, Time.frameCount > 0), (0, true));
  }

  static void DestroyWaitsForTheEndOfTheFrame() {
    Transform holder = part.transform.parent;
    Object.Destroy(part.gameObject);
    Expect((part == null, holder.childCount), (false, 1));
    UnityPlayer.RunFrames(1);
    Expect((part == null, holder.childCount), (true, 0));
    ExpectLog("Variant OnDisable, Variant OnDestroy");
  }

  static void CoroutinesWait() {
    Coroutine first = part.StartCoroutine(part.RingAfter(new WaitForSeconds(1)));
    part.StartCoroutine(part.RingAfter(part.RingAfter(first)));
    part.StopCoroutine(part.StartCoroutine(part.RingAfter(null)));
    UnityPlayer.RunFrames(59);
    ExpectLog("");
    Gridlaw.Clock.Settle();
    ExpectLog("Variant Ring, Variant Ring, Variant Ring");
  }

  static void SwitchingOffStopsCoroutinesButNotInvoke() {
    part.StartCoroutine(part.RingAfter(null));
    part.Invoke("Ring", 1);
    part.transform.parent.gameObject.SetActive(false);
    Gridlaw.Clock.Settle();
    ExpectLog("Variant OnDisable, Variant Ring");
  }

  static void TweensCallBack() {
    part.transform.DOScale(9, 0.1f).OnComplete(() => Part.Log.Add("killed")).Kill();
    DOTween.Sequence().Append(part.transform.DOMove(Vector3.one, 0.5f))
      .AppendCallback(() => Part.Log.Add($"{part.transform.position}"))
      .AppendInterval(0.5f).OnComplete(() => Part.Log.Add("done"));
    UnityPlayer.RunFrames(45);
    ExpectLog("(1.00, 1.00, 1.00)");
    Gridlaw.Clock.Settle();
    ExpectLog("done");
  }

  static void AsyncMethodsAreWaitedFor() {
    static async void Later() {
      await Task.Delay(20);
      part.Invoke("Ring", 1);
    }
    Later();
    Gridlaw.Clock.Settle();
    ExpectLog("Variant Ring");
    Expect(Gridlaw.Await(Task.Delay(20).ContinueWith(_ => 7)), 7);
  }

  static void SavesOutliveOnlyARelaunch() {
    PlayerPrefs.SetInt("best", 3);
    UnityPlayer.Relaunch();
    Expect((PlayerPrefs.GetInt("best"), PlayerPrefs.GetString("best", "none")), (3, "none"));
    UnityPlayer.Launch();
    Expect(PlayerPrefs.HasKey("best"), false);
  }

  [Serializable]
  sealed class Save {
    public int[,] grid = new int[1, 1];
    public Dictionary<int, int> map = [];
    public List<Vector2Int> cells = [new(1, 2)];
    [SerializeField] internal bool shown = true;
    internal int hidden = 1;
  }

  static void JsonDropsWhatUnityDrops() =>
    Expect(JsonUtility.ToJson(new Save()), """{"cells":[{"x":1,"y":2}],"shown":true}""");

  static void Arithmetic() {
    Expect((Mathf.RoundToInt(2.5f), Mathf.FloorToInt(-0.5f), Mathf.Clamp(5, 0, -1)), (2, -1, -1));
    Expect(Quaternion.Euler(0, 0, 90) * Vector3.right == Vector3.up, true);
    Expect(Mathf.RoundToInt(Quaternion.Euler(0, 0, -90).eulerAngles.z), 270);
    var draws = Enumerable.Range(0, 99).Select(_ => UnityEngine.Random.Range(1, 4));
    Expect(string.Concat(draws.Distinct().Order()), "123");
  }

  static void ScenesChangeNextFrame() {
    GameObject kept = new(), lost = new();
    Object.DontDestroyOnLoad(kept);
    SceneManager.LoadScene("Test");
    SceneManager.LoadScene("Test", LoadSceneMode.Additive);
    Expect(lost == null, false);
    UnityPlayer.RunFrames(1);
    Expect((kept == null, lost == null, Object.FindObjectsOfType<Part>().Length), (false, true, 2));
  }

  static void APoolHandsBackWhatItWasGiven() {
    var pool = new UnityEngine.Pool.ObjectPool<object>(() => new());
    pool.Release(part);
    Expect((part.Equals(pool.Get()), part.Equals(pool.Get())), (true, false));
  }

  static void UniTaskWaitsOnTheVirtualClock() {
    static async UniTask<string> Later() {
      await UniTask.Delay(TimeSpan.FromHours(1));
      return Newtonsoft.Json.JsonConvert.SerializeObject((1, 2));
    }
    static async UniTaskVoid Tell() => Part.Log.Add(await Later());
    Tell().Forget();
    ExpectLog("");
    Gridlaw.Clock.Settle();
    ExpectLog("{\"Item1\":1,\"Item2\":2}");
  }

  static RectTransform Panel() {
    UnityPlayer.Launch("Menu");
    return (RectTransform)UnityPlayer.Find<GridLayoutGroup>().transform;
  }

  static RectTransform Child(Transform parent) {
    var child = (RectTransform)new GameObject("Child", typeof(Image)).transform;
    child.SetParent(parent, false);
    return child;
  }

  static void ACanvasFitsTheScreen() {
    var canvas = (RectTransform)Panel().parent;
    Expect((canvas.position, canvas.lossyScale.x), (new(540, 960), 2));
    Expect(canvas.rect.size, new(540, 960));
    canvas.GetComponent<Canvas>().renderMode = RenderMode.ScreenSpaceCamera;
    canvas.GetComponent<Canvas>().worldCamera = Camera.main;
    Camera.main.orthographic = true;
    UnityPlayer.RunFrames(1);
    Expect(canvas.TransformPoint(new(0, 480)) == new Vector3(0, 5, 100), true);
  }

  static void AnchorsStretch() {
    RectTransform panel = Panel();
    Expect((panel.rect.size, panel.localPosition), (new(500, 100), new(0, 410)));
    panel.offsetMin = new(120, -200);
    Expect((panel.rect.size, panel.position), (new(400, 180), new(640, 1700)));
    panel.localPosition = Vector3.zero;
    Expect(panel.anchoredPosition, new(0, -480));
  }

  static void AGridPlacesItsChildren() {
    RectTransform panel = Panel();
    RectTransform[] cells = [Child(panel), Child(panel), Child(panel)];
    string Places() {
      UnityPlayer.RunFrames(1);
      return string.Join(" ", cells.Select(it => $"{it.localPosition.x},{it.localPosition.y}"));
    }
    Expect(Places(), "-20,25 30,25 -20,-25");
    cells[0].localPosition = Vector3.zero;
    Expect(Places(), "0,0 30,25 -20,-25");
    var grid = panel.GetComponent<GridLayoutGroup>();
    grid.startAxis = GridLayoutGroup.Axis.Vertical;
    grid.startCorner = GridLayoutGroup.Corner.LowerLeft;
    Expect(Places(), "-20,-25 -20,25 30,-25");
    (grid.constraint, grid.startAxis, grid.childAlignment) = (default, default, default);
    Expect(Places(), "-220,30 -170,30 -120,30");
  }

  static void ARowIsNotModelled(bool isIgnored) {
    var tray = new GameObject("Tray", typeof(HorizontalLayoutGroup));
    RectTransform tile = Child(Child(tray.transform));
    UnityPlayer.RunFrames(1);
    Expect(tile.localPosition, Vector3.zero);
    UnityPlayer.IgnoresLayout = isIgnored;
    Expect(tile.position, Vector3.zero);
  }

  static void APointHitsTheNearestBox() {
    var near = part.gameObject.AddComponent<BoxCollider2D>();
    var far = new GameObject { layer = 3 }.AddComponent<BoxCollider2D>();
    Vector3 centre = near.transform.position;
    (far.transform.position, far.size) = (centre + Vector3.forward, new(4, 4));
    Collider2D Under(float x, int mask = -1) =>
      Physics2D.Raycast(centre + Vector3.right * x, Vector2.zero, 1, mask).collider;
    Expect((Under(0.9f), Under(1.1f), Under(0, 1 << 3), Under(2.1f)), (near, far, far, null));
  }

  static void ExpectLog(string wanted, [CallerLineNumber] int line = 0) {
    Expect(string.Join(", ", Part.Log), wanted, line);
    Part.Log.Clear();
  }

  static void Expect<T>(T got, T wanted, [CallerLineNumber] int line = 0) {
    if (Equals(got, wanted)) return;
    Console.WriteLine($"StandIns.cs:{line}: got {got}, wanted {wanted}");
    Environment.ExitCode = 1;
  }
}
