#include "cli/view/window/window.h"

#include <iostream>

#include <GLFW/glfw3.h>

#include "cli/view/window/input.h"
#include "cli/view/window/surface.h"
#include "farfield/renderer.h"

namespace farfield::cli {
namespace {

/// Gamepads send no events, so a still scene looks for input this often.
constexpr double kIdleSeconds = 0.03;

Result<std::shared_ptr<GLFWwindow>> openWindow(ivec2 size, const std::string& title) {
#if !defined(_WIN32) && !defined(__APPLE__)
  // Wayland desktops show X11 windows too.
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  GLFWwindow* window = nullptr;
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(size.x, size.y, title.empty() ? "Farfield" : title.c_str(), nullptr, nullptr);
  }
  if (window) return std::shared_ptr<GLFWwindow>(window, [](GLFWwindow*) { glfwTerminate(); });
  const char* reason = nullptr;
  glfwGetError(&reason);
  return fail("no window could be opened (", reason ? reason : "no display",
              "). Use 'farfield serve' and a browser, or 'farfield render'.");
}

Status applySettings(Renderer& renderer, const std::vector<std::string>& assignments) {
  FF_CHECK(renderer.set("quality", "auto"));
  for (const std::string_view assignment : assignments) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) return fail("--set ", assignment, " has no value. Write KEY=VALUE.");
    FF_CHECK(renderer.set(assignment.substr(0, equals), assignment.substr(equals + 1)));
  }
  return {};
}

Status followCommandKeys(const WindowInput& input, const WorldInfo& info, Controls& controls) {
  for (const ControlMode mode : {ControlMode::Walk, ControlMode::Fly, ControlMode::Orbit}) {
    if (input.pressed(GLFW_KEY_1 + int(mode))) controls.setMode(mode);
  }
  if (input.pressed(GLFW_KEY_R)) controls.setCamera(info.start);
  return input.pressed(GLFW_KEY_T) && info.hasTour ? controls.playTour() : Status();
}

Status runFrames(GLFWwindow* window, WindowSurface& surface, const std::shared_ptr<World>& world, Renderer& renderer) {
  // The picture is lost when the window has been covered or resized.
  static bool exposed = true;
  glfwSetWindowRefreshCallback(window, [](GLFWwindow*) { exposed = true; });
  WindowInput input(window);
  Controls controls(world);
  for (double before = glfwGetTime(); !glfwWindowShouldClose(window) && !input.pressed(GLFW_KEY_ESCAPE);) {
    const double now = glfwGetTime(), elapsed = now - std::exchange(before, now);
    FF_CHECK(followCommandKeys(input, world->info(), controls));
    const Camera& camera = controls.step(input.read(std::min(elapsed, 0.25)), elapsed);
    ivec2 size;
    glfwGetFramebufferSize(window, &size.x, &size.y);
    const bool wanted = exposed || controls.moving() || world->busy() || renderer.needsFrame(camera);
    if (const auto texture = wanted ? surface.nextTexture(size) : nullptr) {
      exposed = false;
      FF_CHECK(renderer.draw(camera, {.color = texture.get()}, {.seconds = now, .background = true}));
      surface.present();
      glfwPollEvents();
    } else {
      glfwWaitEventsTimeout(kIdleSeconds);
    }
    for (const Error& error : world->takeErrors()) std::cerr << "warning: " << error.message << '\n';
  }
  return {};
}

}  // namespace

Status showWindow(const WindowOptions& options) {
  FF_TRY(const auto world, World::openFolder(options.site));
  FF_TRY(const auto window, openWindow(options.size, world->info().title));
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  FF_TRY(WindowSurface surface, WindowSurface::open(native, window.get()));
  Renderer renderer(native.device->raw(), world, {.software = native.software});
  FF_CHECK(applySettings(renderer, options.settings));
  std::cerr << "Drawing with " << native.adapterName << ".\n" << kWindowHelp;
  const Status status = runFrames(window.get(), surface, world, renderer);
  return status ? native.device->status() : status;
}

}  // namespace farfield::cli
