// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

/// Turns a graph's lines into arrows whose width shows the gain, and its points into balls whose
/// colour shows the component. Sizes follow the spacing of the points, in whatever unit.
class MULTISCALEGRAPHREMOTING_EXPORT vtkGraphArrows : public vtkPolyDataAlgorithm
{
public:
  static vtkGraphArrows* New();
  vtkTypeMacro(vtkGraphArrows, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    ARROWS,  ///< With the graph's numeric arrays. Also the balls, if the input has vertices.
    BACKING, ///< The balls and all outlines, with colours as cell scalars. Cull its back faces.
    NAMES    ///< Points with a site's Name or a component's Number, and the Offset to it.
  };

  ///@{
  /// Factors on the automatic sizes.
  vtkSetClampMacro(ArrowWidth, double, 0.01, 100);
  vtkGetMacro(ArrowWidth, double);
  vtkSetClampMacro(SiteSize, double, 0, 100);
  vtkGetMacro(SiteSize, double);
  ///@}

  ///@{
  /// How many points get their name. They are spread over the graph.
  vtkSetClampMacro(NumberOfNames, int, 0, 10000);
  vtkGetMacro(NumberOfNames, int);
  ///@}

  vtkGraphArrows(const vtkGraphArrows&) = delete;
  void operator=(const vtkGraphArrows&) = delete;

protected:
  vtkGraphArrows();
  ~vtkGraphArrows() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestData(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) override;

private:
  double ArrowWidth = 1;
  double SiteSize = 1;
  int NumberOfNames = 32;
};
