#include "cli/view/window/input.h"

#include <utility>

#include <GLFW/glfw3.h>

namespace farfield::cli {
namespace {

constexpr double kTurnRate = 1.8, kRadiansPerPixel = 0.004, kDeadZone = 0.15;

void addGamepad(const GLFWgamepadstate& pad, double seconds, ControlInput& input) {
  const auto axis = [&](int index) {
    return std::copysign(std::max(std::abs(pad.axes[index]) - kDeadZone, 0.0) / (1 - kDeadZone), pad.axes[index]);
  };
  input.right += axis(GLFW_GAMEPAD_AXIS_LEFT_X);
  input.forward -= axis(GLFW_GAMEPAD_AXIS_LEFT_Y);
  input.turnRight += axis(GLFW_GAMEPAD_AXIS_RIGHT_X) * kTurnRate * seconds;
  input.turnUp -= axis(GLFW_GAMEPAD_AXIS_RIGHT_Y) * kTurnRate * seconds;
  input.up += (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] - pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) / 2;
  input.fast = input.fast || pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS;
}

}  // namespace

WindowInput::WindowInput(GLFWwindow* window) : window_(window) {
  // A key that is pressed and released between two slow frames still counts for one.
  glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
  glfwSetWindowUserPointer(window, this);
  glfwSetScrollCallback(window, [](GLFWwindow* from, double, double notches) { of(from).scrolled_ += notches; });
  glfwGetCursorPos(window, &cursor_.x, &cursor_.y);
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    const dvec2 moved = dvec2(x, y) - std::exchange(of(from).cursor_, dvec2(x, y));
    if (glfwGetMouseButton(from, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) of(from).dragged_ += moved;
  });
}

WindowInput& WindowInput::of(GLFWwindow* window) {
  return *static_cast<WindowInput*>(glfwGetWindowUserPointer(window));
}

bool WindowInput::pressed(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

ControlInput WindowInput::read(double seconds) {
  const auto axis = [&](int plus, int minus) { return double(pressed(plus)) - double(pressed(minus)); };
  const dvec2 turn = std::exchange(dragged_, dvec2(0)) * kRadiansPerPixel;
  ControlInput input{.right = axis(GLFW_KEY_D, GLFW_KEY_A),
                     .up = axis(GLFW_KEY_E, GLFW_KEY_Q) + axis(GLFW_KEY_SPACE, GLFW_KEY_C),
                     .forward = axis(GLFW_KEY_W, GLFW_KEY_S) + axis(GLFW_KEY_UP, GLFW_KEY_DOWN),
                     .turnRight = turn.x + axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * kTurnRate * seconds,
                     .turnUp = -turn.y + axis(GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN) * kTurnRate * seconds / 2,
                     .zoom = std::exchange(scrolled_, 0),
                     .fast = pressed(GLFW_KEY_LEFT_SHIFT) || pressed(GLFW_KEY_RIGHT_SHIFT)};
  GLFWgamepadstate pad{};
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    if (glfwGetGamepadState(id, &pad) == GLFW_TRUE) addGamepad(pad, seconds, input);
  }
  return input;
}

}  // namespace farfield::cli
