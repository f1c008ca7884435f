package dev.ranksum.launch.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.exception.DockerException;
import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.keep.KeptFolders;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Runs each case in a container of its own. */
public final class ContainerRuntime implements CaseRuntime {
  private final RunContext context;
  private final KeptFolders kept;
  private final Map<Case.Image, Supplier<String>> images = new HashMap<>();
  private @Nullable ContainerEngine engine;
  private final Set<Container> running = new HashSet<>();
  private volatile boolean cancelled;

  public ContainerRuntime(RunContext context) {
    this.context = context;
    kept = new KeptFolders(context);
  }

  @Override
  public BuildHost open(Case wanted, Path scratch) throws IOException {
    ContainerEngine connected;
    String image;
    synchronized (images) {
      if (engine == null) {
        engine = ContainerEngine.connect();
      }
      connected = engine;
      image =
          images
              .computeIfAbsent(
                  requireNonNull(wanted.site().image()),
                  unknown -> provideOnce(connected, unknown, wanted.preparation().sourceRoot()))
              .get();
    }
    Container container =
        guarded(
            () ->
                wanted.gpusPerRank() > 0
                    ? startWithGpus(connected, image, wanted)
                    : start(connected, image, wanted, Optional.empty()));
    return new ContainerHost(
        wanted, Files.createDirectories(scratch), context, kept, image, container, this);
  }

  /** Remembers a failure too, so that fifty cases do not wait for the same failing pull. */
  private Supplier<String> provideOnce(
      ContainerEngine connected, Case.Image image, Path sourceRoot) {
    try {
      String id = connected.provide(image, sourceRoot, context.project(), context.progress());
      return () -> id;
    } catch (CaseFailure failure) {
      return () -> {
        throw failure;
      };
    }
  }

  /** Podman starts a container whose request it does not know, so only a look inside tells. */
  private Container startWithGpus(ContainerEngine connected, String image, Case wanted)
      throws IOException {
    List<String> answers = new ArrayList<>();
    for (GpuRequest request : GpuRequest.values()) {
      Container container;
      try {
        container = start(connected, image, wanted, Optional.of(request));
      } catch (DockerException refused) {
        answers.add(request.flags + ": " + ContainerEngine.reason(refused));
        continue;
      }
      boolean found = false;
      try {
        found =
            !Gpus.parse(container.output(List.of("sh", "-c", Gpus.SURVEY), Gpus.PATIENCE))
                .devices()
                .isEmpty();
      } finally {
        if (!found) {
          release(container);
        }
      }
      if (found) {
        return container;
      }
      answers.add(request.flags + ": none appears inside");
    }
    throw new CaseFailure(
        "it has \"gpus_per_rank\", and the engine gives its container no GPU ("
            + String.join("; ", answers)
            + "). Check the host's driver, and for NVIDIA its Container Toolkit.");
  }

  private synchronized Container start(
      ContainerEngine connected, String image, Case wanted, Optional<GpuRequest> gpus) {
    if (cancelled) {
      throw Cancellation.failure();
    }
    Container container =
        new Container(
            connected.client(), image, wanted.id().toString(), wanted.longestLife(), gpus);
    running.add(container);
    try {
      container.start();
    } catch (RuntimeException e) {
      release(container);
      throw e;
    }
    return container;
  }

  void guard(IORunnable call) throws IOException {
    guarded(
        () -> {
          call.run();
          return call;
        });
  }

  /** The client throws many kinds of unchecked exception; each is one case's failure. */
  <T> T guarded(IOSupplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (IOException | RuntimeException e) {
      if (cancelled) {
        throw Cancellation.failure();
      }
      if (e instanceof RuntimeException unchecked && !(e instanceof CaseFailure)) {
        throw new CaseFailure(
            "the container engine failed: " + ContainerEngine.reason(unchecked), e);
      }
      throw e;
    }
  }

  synchronized void release(Container container) {
    if (running.remove(container)) {
      container.remove();
    }
  }

  @Override
  public synchronized void cancel() {
    cancelled = true;
    List.copyOf(running).forEach(this::release);
  }

  @Override
  public void close() throws IOException {
    kept.close();
    if (engine != null) {
      engine.close();
    }
  }
}
