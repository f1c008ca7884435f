package dev.ranksum.launch.container;

import com.github.dockerjava.api.model.Device;
import com.github.dockerjava.api.model.DeviceRequest;
import com.github.dockerjava.api.model.HostConfig;
import java.util.List;

/**
 * The ways to ask an engine for all of its GPUs. They are tried in turn, since the engine may be on
 * another machine, and does not tell which it has.
 */
enum GpuRequest {
  NVIDIA_TOOLKIT("--gpus all"),
  NVIDIA_CDI("--device nvidia.com/gpu=all"),
  AMD("--device /dev/kfd --device /dev/dri");

  /** The same request on the engine's command line. */
  final String flags;

  GpuRequest(String flags) {
    this.flags = flags;
  }

  HostConfig addTo(HostConfig host) {
    return switch (this) {
      case NVIDIA_TOOLKIT ->
          host.withDeviceRequests(
              List.of(new DeviceRequest().withCount(-1).withCapabilities(List.of(List.of("gpu")))));
      case NVIDIA_CDI ->
          host.withDeviceRequests(
              List.of(
                  new DeviceRequest()
                      .withDriver("cdi")
                      .withDeviceIds(List.of("nvidia.com/gpu=all"))));
      case AMD ->
          host.withDevices(
              new Device("rwm", "/dev/kfd", "/dev/kfd"), new Device("rwm", "/dev/dri", "/dev/dri"));
    };
  }
}
