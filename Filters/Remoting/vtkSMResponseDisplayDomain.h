// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkSMDomain.h>
#include <vtkWeakPointer.h> // For the observed objects

#include <string> // For the curves' names
#include <vector> // For the lists

class vtkSMProxy;

/// Sets up how GraphImpulseResponse is shown, where hints cannot say it: the chart has only the
/// strongest curves on, the map's colours span the peaks, and the time slider leaves out the
/// record.
///
/// It sits on the property StrongestCurves. It is a domain because that is the one kind of object
/// that a plain source proxy keeps on the client for life, also when it comes from a state file.
class MULTISCALEGRAPHREMOTING_EXPORT vtkSMResponseDisplayDomain : public vtkSMDomain
{
public:
  static vtkSMResponseDisplayDomain* New();
  vtkTypeMacro(vtkSMResponseDisplayDomain, vtkSMDomain);

  int IsInDomain(vtkSMProperty*) override { return IN_DOMAIN; }
  void Update(vtkSMProperty*) override;

  vtkSMResponseDisplayDomain(const vtkSMResponseDisplayDomain&) = delete;
  void operator=(const vtkSMResponseDisplayDomain&) = delete;

protected:
  vtkSMResponseDisplayDomain() = default;
  ~vtkSMResponseDisplayDomain() override;

private:
  vtkSMProxy* Response();
  void OnRegistration(vtkObject*, unsigned long event, void* data);
  void OnNewData();
  void Highlight(vtkSMProxy* representation);
  void WatchViews();
  void OnNextRender(vtkObject* caller, unsigned long, void*);

  /// The curves and the peak that were last put on show.
  std::vector<std::string> Strongest;
  double Peak = 0;

  /// On objects that may outlive this one.
  std::vector<std::pair<vtkWeakPointer<vtkObject>, unsigned long>> Observers;
};
