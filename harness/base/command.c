#include "base/command.h"

#include "base/files.h"
#include "base/interrupt.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Command *command;
    pid_t process;
    int output;
} Running;

void command_add(Command *command, ...)
{
    va_list words;
    va_start(words, command);
    for (const char *word; (word = va_arg(words, const char *));)
        PUSH(&command->words, word);
    va_end(words);
}

static bool spawn(const char *const *words, posix_spawn_file_actions_t *actions, pid_t *process,
                  Error *error)
{
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    errno = posix_spawnp(process, words[0], actions, NULL, (char *const *)words, environ);
    const bool started = !errno || fail_errno(error, "cannot run %s", words[0]);
    posix_spawn_file_actions_destroy(actions);
    return started;
}

bool process_start(const char *const *words, int shared, pid_t *process, Error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, shared, SHARED_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    return spawn(words, &actions, process, error);
}

static bool start(Command *command, Running *running)
{
    *running = (Running){.command = command, .output = memfd_create("output", MFD_CLOEXEC)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, running->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, running->output, STDERR_FILENO);
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
    PUSH(&command->words, NULL);
    Error error;
    if (spawn(command->words.items, &actions, &running->process, &error))
        return true;
    command->output = intern(error.message);
    close(running->output);
    return false;
}

static bool has_finished(const Running *running)
{
    int status = 0;
    if (waitpid(running->process, &status, WNOHANG) == 0)
        return false;
    Contents output;
    Error error;
    const bool read =
        file_read(intern_format("/proc/self/fd/%d", running->output), &output, &error);
    running->command->output = intern(read ? text_trim(output.bytes) : error.message);
    running->command->succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    free(output.bytes);
    close(running->output);
    return true;
}

static size_t usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : (size_t)CPU_COUNT(&cores);
}

void commands_run(Command *commands, size_t count)
{
    const size_t width = usable_cores();
    Running *running = allocate(width, sizeof *running);
    size_t active = 0;
    for (size_t next = 0; next < count || active;) {
        for (; active < width && next < count; next++) {
            commands[next].output = "interrupted";
            if (!interrupted() && start(&commands[next], &running[active]))
                active++;
            free(commands[next].words.items);
            commands[next].words = (TextList){0};
        }
        poll(NULL, 0, 2);
        for (size_t i = active; i--;)
            if (has_finished(&running[i]))
                running[i] = running[--active];
    }
    free(running);
}
