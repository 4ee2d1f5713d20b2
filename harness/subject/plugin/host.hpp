#pragma once

#include <functional>

#include "harness/subject/plugin/engine.hpp"
#include "harness/subject/plugin/mailbox.hpp"

namespace gridlaw {

/// The life of a plug-in's process. Parcels come on standard input, each a 32-bit length and that
/// many bytes; it answers each in the mailbox, then writes one byte to standard output.
///
///   - The first holds the wanted rules, and is answered with the profile.
///   - The others hold steps, each after a bool that says whether it opens a case. It leaves out
///     the rest of a case after a skip, and the rest of the parcel once the mailbox is full.
///   - An empty one makes this return.
///
/// All that the plug-in prints goes to standard error, unbuffered.
void host_plug_in(const std::function<PlugInEntry()>& open, Mailbox& mailbox,
                  const Assertions& assertions = {});

}  // namespace gridlaw
