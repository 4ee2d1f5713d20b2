using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

/// <summary>A field of each kind that Unity stores, and a log of messages.</summary>
public class Part : MonoBehaviour {
  [Serializable]
  public class Row {
    public bool[] flags;
  }

  public static List<string> Log { get; } = [];
  public string caption;
  public int renamed = 1;
  public int[] numbers;
  public List<Row> rows;
  public Transform target;
  public Part prefab;
  public Sprite sprite;
  public List<int> unmentioned;
  [field: SerializeField] public float Size { get; private set; }
  public int StartedInFrame { get; private set; }

  void Awake() => Log.Add($"{name} Awake");
  void OnEnable() => Log.Add($"{name} OnEnable");
  void Start() {
    Log.Add($"{name} Start");
    StartedInFrame = Time.frameCount;
  }
  void OnDisable() => Log.Add($"{name} OnDisable");
  void OnDestroy() => Log.Add($"{name} OnDestroy");
  void Ring() => Log.Add($"{name} Ring");

  public IEnumerator RingAfter(object wait) {
    yield return wait;
    Ring();
  }
}
