// drag X Y URIS drags a text/uri-list onto whatever window is at a point of the screen, by XDND as a file
// manager does.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static Display *display;
static Window self, target;

static Atom atom(const char *name) { return XInternAtom(display, name, False); }

static void tell(const char *message, long b, long c, long d, long e) {
	XEvent event = {.xclient = {ClientMessage, .window = target, .message_type = atom(message), .format = 32,
		.data.l = {self, b, c, d, e}}};
	XSendEvent(display, target, False, 0, &event);
}

int main(int count, char **args) {
	int x = atoi(args[1]), y = atoi(args[2]), within;
	display = XOpenDisplay(0);
	Window root = DefaultRootWindow(display);
	self = XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0);
	XTranslateCoordinates(display, root, root, x, y, &within, &within, &target);
	XSetSelectionOwner(display, atom("XdndSelection"), self, CurrentTime);
	tell("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0);
	tell("XdndPosition", 0, x << 16 | y, CurrentTime, atom("XdndActionCopy"));
	for (XEvent event; !XNextEvent(display, &event);) {
		XSelectionRequestEvent r = event.xselectionrequest;
		if (event.type == SelectionRequest) {
			XChangeProperty(display, r.requestor, r.property, r.target, 8, PropModeReplace, (void *)args[3], strlen(args[3]));
			XEvent answer = {.xselection = {SelectionNotify, .requestor = r.requestor, .selection = r.selection,
				.target = r.target, .property = r.property, .time = r.time}};
			XSendEvent(display, r.requestor, False, 0, &answer);
		} else if (event.xclient.message_type == atom("XdndStatus")) {
			tell("XdndDrop", 0, CurrentTime, 0, 0);
		} else if (event.xclient.message_type == atom("XdndFinished")) {
			return 0;
		}
	}
}
