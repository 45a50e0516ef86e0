#include "harness/run/worker.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/base/interrupt.h"
#include "harness/base/notes.h"
#include "harness/measure/measure.h"
#include "harness/measure/memory_check.h"
#include "harness/run/devices.h"

// Both directions carry this, whole. The worker's first one answers no request.
typedef struct {
  Case c;
  Row row;
  DeviceInfo device;
  Status status;
  char message[MESSAGE_BYTES];
} Packet;

static bool send_packet(int socket, const Packet *packet) {
  return send(socket, packet, sizeof *packet, MSG_NOSIGNAL) == sizeof *packet;
}

static bool receive_packet(int socket, Packet *packet) {
  return recv(socket, packet, sizeof *packet, MSG_WAITALL) == sizeof *packet;
}

static bool reply(int socket, Status status, Packet *packet) {
  packet->status = status;
  snprintf(packet->message, sizeof packet->message, "%s", status_message());
  return send_packet(socket, packet);
}

static void serve(int socket, const char *device_name) {
  // Cases free and allocate gigabytes. Memory that is kept does not have to be faulted in again.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  Packet packet = {0};
  Device *device = NULL;
  Dataset data = {0};
  Status status = devices_choose(device_name, &packet.device);
  if (status == STATUS_OK) status = device_open(&packet.device, &device);
  Allocations memory = {.device = device};
  while (reply(socket, status, &packet) && device && receive_packet(socket, &packet)) {
    status = measure_case(&memory, &data, &packet.c, &packet.row);
  }
  if (device) allocations_free(&memory);
  dataset_free(&data);
  device_close(device);
}

Status worker_stop(Worker *worker) {
  if (!worker->pid) return STATUS_OK;
  int ending = 0;
  close(worker->socket);
  waitpid(worker->pid, &ending, 0);
  worker->pid = 0;
  if (WIFSIGNALED(ending)) {
    return FAIL(STATUS_DEVICE, "the worker process died: %s%s", strsignal(WTERMSIG(ending)),
                WTERMSIG(ending) == SIGKILL ? ", as happens when host memory runs out" : "");
  }
  if (ending == 0) return STATUS_OK;
  return FAIL(STATUS_DEVICE, "the worker process ended with status %d", WEXITSTATUS(ending));
}

static void kill_worker(Worker *worker) {
  kill(worker->pid, SIGKILL);
  (void)worker_stop(worker);
}

// Fails only if no packet comes, and the worker is then gone.
static Status await_packet(Worker *worker, double timeout, Packet *packet) {
  double start = seconds_now();
  worker->timed_out = false;
  while (!interrupted() && poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, 500) <= 0) {
    if (timeout > 0 && seconds_now() - start > timeout) {
      kill_worker(worker);
      worker->timed_out = true;
      return FAIL(STATUS_DEVICE, "it was stopped after %g s, the --timeout", timeout);
    }
    if (worker->waiting) worker->waiting(worker->context);
  }
  if (interrupted()) {
    kill_worker(worker);
    return FAIL(STATUS_DEVICE, "interrupted");
  }
  if (receive_packet(worker->socket, packet)) return STATUS_OK;
  TRY(worker_stop(worker));
  return FAIL(STATUS_DEVICE, "the worker process ended early");
}

Status worker_start(Worker *worker) {
  interrupts_defer();
  int ends[2];
  fflush(NULL);
  pid_t pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
  if (pid < 0) return FAIL(STATUS_MEMORY, "cannot start a worker process: %s", strerror(errno));
  close(ends[pid != 0]);
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // A worker that replaces another has no choice to make, or one run could mix two devices.
    const DeviceInfo *last = &worker->device;
    Label same = label_format("%s:%u", backend_name(last->backend), last->ordinal);
    serve(ends[1], last->name[0] ? same.text : worker->device_name);
    exit(0);
  }
  worker->pid = pid;
  worker->socket = ends[0];

  Packet packet;
  TRY(await_packet(worker, 0, &packet));
  if (packet.status == STATUS_OK) {
    worker->device = packet.device;
    return STATUS_OK;
  }
  (void)worker_stop(worker);
  return FAIL(packet.status, "%s", packet.message);
}

Status worker_probe(const char *device_name, DeviceInfo *device) {
  Worker worker = {.device_name = device_name};
  TRY(worker_start(&worker));
  *device = worker.device;
  return worker_stop(&worker);
}

Status worker_run(Worker *worker, const Case *c, Row *row) {
  if (!worker->pid) TRY(worker_start(worker));
  Packet packet = {.c = *c, .row = *row};
  (void)send_packet(worker->socket, &packet);  // if the worker is dead, waiting says how it died
  Status status = await_packet(worker, worker->timeout, &packet);
  if (status == STATUS_OK) {
    *row = packet.row;
    // A CUDA context that has faulted cannot be used again.
    if (packet.status == STATUS_DEVICE) kill_worker(worker);
    status = FAIL(packet.status, "%s", packet.message);
  }
  if (!worker->timed_out) status = memory_name_limit(status);
  if (status == STATUS_DEVICE && !interrupted()) row_fail(row, worker->timed_out);
  return status;
}
