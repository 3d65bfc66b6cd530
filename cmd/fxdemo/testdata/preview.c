// Does what Windows's screensaver settings do: it lends a window to the command that it is given, and takes it
// away at a click. Its status is the command's. With a second argument it lends the desktop, since Wine does not
// show what one program draws within another's window.
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
	WNDCLASS class = {.lpfnWndProc = DefWindowProc, .lpszClassName = "preview"};
	RegisterClass(&class);
	HWND window = CreateWindow("preview", "", WS_POPUP | WS_VISIBLE, 320, 240, 160, 120, 0, 0, 0, 0);
	char line[1000];
	snprintf(line, sizeof line, "\"%s\" /p %llu", argv[1], (unsigned long long)(argc > 2 ? GetDesktopWindow() : window));
	STARTUPINFO startup = {sizeof startup};
	PROCESS_INFORMATION saver;
	if (!CreateProcess(0, line, 0, 0, 0, 0, 0, 0, &startup, &saver)) {
		return 100;
	}
	for (MSG message; GetMessage(&message, 0, 0, 0) && message.message != WM_LBUTTONUP;) {
		DispatchMessage(&message);
	}
	DestroyWindow(window);
	DWORD status;
	WaitForSingleObject(saver.hProcess, INFINITE);
	GetExitCodeProcess(saver.hProcess, &status);
	return status;
}
