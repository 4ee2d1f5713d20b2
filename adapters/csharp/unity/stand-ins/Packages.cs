// Stand-ins for the most used parts of UniTask and Json.NET. MIT licence.
global using UniTaskVoid = Cysharp.Threading.Tasks.UniTask;
using System;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;

namespace Cysharp.Threading.Tasks {
  [AsyncMethodBuilder(typeof(UniTaskBuilder))]
  public sealed partial class UniTask(Task task) {
    public TaskAwaiter GetAwaiter() => task.GetAwaiter();
    public async void Forget() => await task;

    public static UniTask Delay(TimeSpan delay, CancellationToken cancellationToken = default) {
      var due = new TaskCompletionSource();
      Gridlaw.Clock.After(delay.TotalSeconds, due.SetResult);
      return new(due.Task);
    }

    public static UniTask Delay(int milliseconds, CancellationToken cancellationToken = default) =>
      Delay(TimeSpan.FromMilliseconds(milliseconds), cancellationToken);

    public static UniTask Yield() => Delay(17);

    public static UniTask RunOnThreadPool(Action work,
      CancellationToken cancellationToken = default) {
      work();
      return new(Task.CompletedTask);
    }
  }

  [AsyncMethodBuilder(typeof(UniTaskBuilder<>))]
  public sealed class UniTask<T>(Task<T> task) {
    public TaskAwaiter<T> GetAwaiter() => task.GetAwaiter();
    public async void Forget() => await task;
  }

  public static partial class UniTaskExtensions {
    public static CancellationToken GetCancellationTokenOnDestroy(this UnityEngine.Object _) =>
      default;
  }

  // What the compiler asks of a type that an async method returns. It accepts no base class.
  public struct UniTaskBuilder {
    AsyncTaskMethodBuilder inner;

    public static UniTaskBuilder Create() => default;
    public UniTask Task => new(inner.Task);
    public void SetResult() => inner.SetResult();
    public void SetException(Exception error) => inner.SetException(error);
    public void SetStateMachine(IAsyncStateMachine machine) => inner.SetStateMachine(machine);
    public void Start<TM>(ref TM machine) where TM : IAsyncStateMachine => inner.Start(ref machine);

    public void AwaitOnCompleted<TA, TM>(ref TA awaiter, ref TM machine)
      where TA : INotifyCompletion where TM : IAsyncStateMachine =>
      inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TA, TM>(ref TA awaiter, ref TM machine)
      where TA : INotifyCompletion where TM : IAsyncStateMachine =>
      inner.AwaitOnCompleted(ref awaiter, ref machine);
  }

  public struct UniTaskBuilder<T> {
    AsyncTaskMethodBuilder<T> inner;

    public static UniTaskBuilder<T> Create() => default;
    public UniTask<T> Task => new(inner.Task);
    public void SetResult(T value) => inner.SetResult(value);
    public void SetException(Exception error) => inner.SetException(error);
    public void SetStateMachine(IAsyncStateMachine machine) => inner.SetStateMachine(machine);
    public void Start<TM>(ref TM machine) where TM : IAsyncStateMachine => inner.Start(ref machine);

    public void AwaitOnCompleted<TA, TM>(ref TA awaiter, ref TM machine)
      where TA : INotifyCompletion where TM : IAsyncStateMachine =>
      inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TA, TM>(ref TA awaiter, ref TM machine)
      where TA : INotifyCompletion where TM : IAsyncStateMachine =>
      inner.AwaitOnCompleted(ref awaiter, ref machine);
  }
}

namespace Newtonsoft.Json {
  public enum Formatting { None, Indented }

  public static partial class JsonConvert {
    static readonly JsonSerializerOptions WithFields = new() { IncludeFields = true };

    public static string SerializeObject(object value, Formatting formatting = default) =>
      JsonSerializer.Serialize(value, WithFields);
    public static T DeserializeObject<T>(string json) =>
      JsonSerializer.Deserialize<T>(json, WithFields);
  }
}
